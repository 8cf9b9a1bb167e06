from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("leagues", "0010_private_players")]

    operations = [
        # Every league that is stored already gets the first default.
        migrations.AddField("league", "has_earlier_limits", models.BooleanField(default=True)),
        migrations.AlterField("league", "has_earlier_limits", models.BooleanField(default=False)),
        migrations.AddField("run", "next_position", models.PositiveIntegerField(null=True)),
    ]
