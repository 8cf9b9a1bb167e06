import datetime

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_fill_cancel_reasons"),
    ]

    operations = [
        migrations.AddField(
            model_name="heartbeat",
            name="downtime",
            field=models.DurationField(default=datetime.timedelta),
        ),
    ]
