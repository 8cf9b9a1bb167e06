import django.db.models.deletion
from django.db import migrations, models

import games.models.ratings


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_match_list_by_kind"),
        ("players", "0003_fill_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="ratingstate",
            name="totals_done_to",
            field=models.UUIDField(null=True),
        ),
        migrations.AddField(
            model_name="ratingstate",
            name="totals_stale_from",
            # A site that has ratings already gets its totals from the worker.
            field=models.PositiveSmallIntegerField(null=True, default=0),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="ratingstate",
            name="totals_zone",
            field=models.CharField(default=games.models.ratings.site_zone, max_length=64),
        ),
        migrations.CreateModel(
            name="PeriodTotal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("period", models.PositiveIntegerField()),
                ("matches", models.IntegerField()),
                ("wins", models.IntegerField()),
                ("points", models.IntegerField()),
                ("gain", models.IntegerField()),
                ("win_rate", models.FloatField()),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="players.player",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["period", "-wins", "player"], name="total_by_wins"),
                    models.Index(fields=["period", "-points", "player"], name="total_by_points"),
                    models.Index(fields=["period", "-gain", "player"], name="total_by_gain"),
                    models.Index(
                        fields=["period", "-win_rate", "player"], name="total_by_win_rate"
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("player", "period"), name="one_total_per_period"
                    )
                ],
            },
        ),
    ]
