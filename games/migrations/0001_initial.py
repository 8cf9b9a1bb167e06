import uuid

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("players", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Heartbeat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="RatingState",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("finishes", models.PositiveBigIntegerField(default=0)),
                ("edition", models.PositiveIntegerField(default=0)),
                ("superseded_from", models.DateTimeField(null=True)),
                ("dirty_from", models.DateTimeField(null=True)),
                ("drafted_to", models.DateTimeField(null=True)),
                ("drafted_order", models.PositiveBigIntegerField(default=0)),
                ("spoiled_from", models.DateTimeField(null=True)),
                ("setbacks", models.PositiveBigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Match",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("online", "online"), ("sheet", "score sheet")],
                        max_length=8,
                        verbose_name="kind",
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "waiting"),
                            ("playing", "playing"),
                            ("unconfirmed", "unconfirmed"),
                            ("finished", "finished"),
                            ("cancelled", "cancelled"),
                        ],
                        max_length=12,
                        verbose_name="status",
                    ),
                ),
                ("version", models.PositiveIntegerField(default=0)),
                ("rules", models.JSONField(verbose_name="rules")),
                ("rated", models.BooleanField(verbose_name="rated")),
                ("unlisted", models.BooleanField(default=False, verbose_name="unlisted")),
                ("prepared", models.BooleanField(default=False, verbose_name="prepared walls")),
                (
                    "turn_seconds",
                    models.PositiveIntegerField(null=True, verbose_name="seconds a turn"),
                ),
                ("created_at", models.DateTimeField(verbose_name="created")),
                ("managed", models.BooleanField(default=False)),
                ("needs_winner", models.BooleanField(default=False)),
                ("played_at", models.DateTimeField(null=True)),
                ("needs_confirmation", models.BooleanField(default=False)),
                ("figures_version", models.PositiveIntegerField(default=0)),
                ("turn", models.PositiveSmallIntegerField(null=True)),
                ("due_at", models.DateTimeField(null=True)),
                ("bot_due_at", models.DateTimeField(null=True)),
                (
                    "finish_reason",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("target", "the target was reached"),
                            ("resignation", "resignation"),
                            ("timeout", "a turn ran out"),
                            ("stopped", "time was called"),
                        ],
                        max_length=12,
                        verbose_name="how it ended",
                    ),
                ),
                ("ended_by", models.PositiveSmallIntegerField(null=True)),
                ("finished_at", models.DateTimeField(null=True, verbose_name="finished")),
                ("finish_order", models.PositiveBigIntegerField(null=True)),
                (
                    "club",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="matches",
                        to="players.club",
                        verbose_name="club",
                    ),
                ),
                (
                    "created_by",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="players.player",
                        verbose_name="created by",
                    ),
                ),
            ],
            options={
                "verbose_name": "match",
                "verbose_name_plural": "matches",
            },
        ),
        migrations.CreateModel(
            name="IdempotencyKey",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=255)),
                ("fingerprint", models.CharField(max_length=64)),
                ("due_at", models.DateTimeField(db_index=True)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="players.player",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.match",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("type", models.CharField(max_length=20)),
                ("at", models.DateTimeField()),
                ("public", models.JSONField()),
                ("private", models.JSONField(null=True)),
                ("why", models.CharField(blank=True, max_length=500)),
                (
                    "by",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="players.player",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="events",
                        to="games.match",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Deal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField(verbose_name="number")),
                ("wall", models.TextField(blank=True)),
                ("salt", models.CharField(blank=True, max_length=64)),
                ("moves", models.TextField(blank=True)),
                (
                    "ending",
                    models.CharField(
                        blank=True,
                        choices=[("out", "out"), ("blocked", "blocked"), ("closed", "closed")],
                        max_length=8,
                        verbose_name="ending",
                    ),
                ),
                ("pips", models.JSONField(null=True, verbose_name="pips")),
                ("winners", models.JSONField(null=True, verbose_name="winners")),
                ("points", models.PositiveIntegerField(null=True, verbose_name="points")),
                ("hands", models.JSONField(null=True, verbose_name="tiles left")),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="deals",
                        to="games.match",
                        verbose_name="match",
                    ),
                ),
            ],
            options={
                "verbose_name": "deal",
                "verbose_name_plural": "deals",
            },
        ),
        migrations.CreateModel(
            name="PreparedWall",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("wall", models.TextField()),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.match",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RatingChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("edition", models.PositiveIntegerField(default=0)),
                ("finished_at", models.DateTimeField()),
                ("finish_order", models.PositiveBigIntegerField()),
                ("side", models.PositiveSmallIntegerField()),
                ("place", models.PositiveSmallIntegerField()),
                ("won", models.PositiveSmallIntegerField()),
                ("total", models.PositiveIntegerField()),
                ("rating_before", models.IntegerField()),
                ("rating", models.IntegerField()),
                ("mu", models.FloatField()),
                ("sigma", models.FloatField()),
                ("matches", models.PositiveIntegerField()),
                ("wins", models.PositiveIntegerField()),
                ("points", models.PositiveIntegerField()),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.match",
                    ),
                ),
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
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("guest", models.CharField(blank=True, max_length=80)),
                ("bot", models.CharField(blank=True, max_length=12)),
                ("joined", models.BooleanField(default=False)),
                ("confirmed", models.BooleanField(null=True)),
                ("total", models.PositiveIntegerField(default=0)),
                ("place", models.PositiveSmallIntegerField(null=True)),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to="games.match",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to="players.player",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(fields=["-created_at", "-id"], name="match_newest"),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                fields=["status", "-created_at", "-id"], name="match_newest_by_status"
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="match_due"
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("bot_due_at__isnull", False)),
                fields=["bot_due_at"],
                name="match_bot_due",
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(fields=["created_by", "status"], name="match_by_creator"),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("finish_order__isnull", False)),
                fields=["finished_at", "finish_order"],
                name="match_rating_order",
            ),
        ),
        migrations.AddConstraint(
            model_name="idempotencykey",
            constraint=models.UniqueConstraint(fields=("player", "key"), name="one_key_per_player"),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(
                condition=models.Q(("by__isnull", False)), fields=["by"], name="event_by_writer"
            ),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.UniqueConstraint(
                fields=("match", "number"), name="one_event_per_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="deal",
            constraint=models.UniqueConstraint(
                fields=("match", "number"), name="one_deal_per_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="preparedwall",
            constraint=models.UniqueConstraint(
                fields=("match", "number"), name="one_wall_per_deal"
            ),
        ),
        migrations.AddIndex(
            model_name="ratingchange",
            index=models.Index(
                fields=["player", "finished_at", "finish_order"], name="change_by_player"
            ),
        ),
        migrations.AddIndex(
            model_name="ratingchange",
            index=models.Index(fields=["finished_at", "finish_order"], name="change_in_order"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("match", "number"), name="one_seat_per_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("match", "player"), name="one_seat_per_player"
            ),
        ),
    ]
