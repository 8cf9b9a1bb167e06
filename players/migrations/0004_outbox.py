from django.db import migrations


class Migration(migrations.Migration):
    """Password resets that are waiting become the outbox's first deliveries."""

    dependencies = [("players", "0003_fill_names")]

    operations = [migrations.RenameModel("PasswordResetRequest", "Delivery")]
