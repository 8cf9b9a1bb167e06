from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("leagues", "0014_submissions_from_cards")]
    operations = [
        migrations.AddField(
            model_name="entry",
            name="moved",
            field=models.CharField(blank=True, default="", max_length=10),
        ),
    ]
