from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0005_online"),
    ]

    operations = [
        migrations.AddField(
            model_name="club",
            name="unlisted",
            field=models.BooleanField(default=False),
        ),
    ]
