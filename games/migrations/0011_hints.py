from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0010_seeds_and_retries"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="hints",
            field=models.PositiveIntegerField(default=0),
        ),
    ]
