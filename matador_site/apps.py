from django.contrib.admin import apps


class MatadorAdminConfig(apps.AdminConfig):
    default = False
    default_site = "matador_site.admin_site.MatadorAdminSite"
