from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin  # noqa: F401 (registers what is removed below)
from django.contrib.auth.models import Group

from matador_site.moderation import admin as moderation  # noqa: F401 (registers its pages)

# Accounts have roles, not groups of permissions.
admin.site.unregister(Group)
