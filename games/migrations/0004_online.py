import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0003_period_totals"),
        ("players", "0005_online"),
    ]

    operations = [
        migrations.CreateModel(
            name="ClientId",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("value", models.UUIDField()),
            ],
        ),
        migrations.CreateModel(
            name="Seek",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("terms", models.CharField(db_index=True, max_length=64)),
                ("since", models.DateTimeField()),
                ("leaves_at", models.DateTimeField()),
                ("fill_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.AddField(
            model_name="match",
            name="cancel_reason",
            field=models.CharField(
                blank=True,
                choices=[
                    ("cancelled", "a player called it off"),
                    ("declined", "an invitation was declined"),
                    ("left", "a player left"),
                    ("expired", "the table did not fill"),
                    ("no_show", "a player never moved"),
                    ("voided", "it was voided"),
                    ("account_deleted", "a player deleted their account"),
                ],
                default="",
                max_length=16,
                verbose_name="why it was cancelled",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="is_seek",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="match",
            name="on_timeout",
            field=models.CharField(
                choices=[("lose", "Lose"), ("autoplay", "Autoplay")], default="lose", max_length=8
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="rematch",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="games.match",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="remind_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="invited",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="is_hearsay",
            field=models.BooleanField(default=False),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("remind_at__isnull", False)),
                fields=["remind_at"],
                name="match_reminder_due",
            ),
        ),
        migrations.AddField(
            model_name="clientid",
            name="match",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.match"
            ),
        ),
        migrations.AddField(
            model_name="clientid",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="players.player",
            ),
        ),
        migrations.AddField(
            model_name="seek",
            name="match",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="seeks", to="games.match"
            ),
        ),
        migrations.AddField(
            model_name="seek",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="players.player"
            ),
        ),
        migrations.AddConstraint(
            model_name="clientid",
            constraint=models.UniqueConstraint(fields=("player", "value"), name="one_client_id"),
        ),
    ]
