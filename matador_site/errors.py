"""Errors that arise outside any view: JSON under /api/, and a page elsewhere."""

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from conventions.api.errors import as_refusal, refusal_response
from conventions.refusals import Forbidden, Invalid, NotFound, Refusal, ServerFault
from matador_site.routing import is_api_path


def refuse(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    response = refusal_response(refusal)
    path = request.path_info
    if not is_api_path(path) and path.rstrip("/") not in ("/healthz", "/metrics"):
        response.content = render_to_string("error.html", {"refusal": refusal, "request": request})
        response["Content-Type"] = "text/html; charset=utf-8"
    return response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        return refuse(request, Invalid(_("This host name is not in MATADOR_ALLOWED_HOSTS.")))
    return refuse(request, as_refusal(exception) or Invalid(_("The request is malformed.")))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, Forbidden())


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, NotFound())


def server_error(request: HttpRequest) -> HttpResponse:
    return refuse(request, ServerFault())
