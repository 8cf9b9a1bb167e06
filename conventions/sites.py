from django.conf import settings
from django.http import HttpRequest


def trusted_site(request: HttpRequest) -> str:
    """For links in mail. An unchecked Host header would let a stranger point them elsewhere."""
    if "*" not in settings.ALLOWED_HOSTS:
        return request.build_absolute_uri("/")
    host, port = request.META["SERVER_NAME"], request.META["SERVER_PORT"]
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
