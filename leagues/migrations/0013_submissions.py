import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0012_round_count"),
        ("players", "0011_resets_as_deliveries"),
    ]

    operations = [
        migrations.AddField(
            model_name="board",
            name="is_decider",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="fixture",
            name="decided_for",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="entry", name="left_squad", field=models.JSONField(default=dict)
        ),
        migrations.CreateModel(
            name="Submission",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("league", models.UUIDField(db_index=True)),
                ("round", models.PositiveIntegerField()),
                ("fixture", models.UUIDField()),
                ("number", models.PositiveIntegerField()),
                ("side", models.PositiveSmallIntegerField(null=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("sides", models.JSONField()),
                ("outcome", models.CharField(max_length=10)),
                ("totals", models.JSONField(default=list)),
                ("absent", models.JSONField(default=list)),
                ("stopped", models.BooleanField(default=False)),
                ("boards", models.JSONField(default=list)),
                ("played_at", models.DateTimeField(null=True)),
                ("is_replaced", models.BooleanField(default=False)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="players.club",
                    ),
                ),
                (
                    "sender",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="players.player",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("fixture", "number"), name="one_submission_per_number"
                    )
                ],
            },
        ),
    ]
