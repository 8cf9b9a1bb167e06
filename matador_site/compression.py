"""Files and large answers are compressed, unless the length would give a secret away."""

from django.http import FileResponse, HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.cache import has_vary_header

from conventions.lanes import Lane
from matador_site.routing import handling_of, is_api_path

LEAST_BYTES = 4096
_TEXT = (
    "text/html",
    "text/css",
    "text/calendar",
    "text/javascript",
    "application/json",
    "application/vnd.oai",
)


class CompressPublicAnswers(GZipMiddleware):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if (
            request.method == "GET"
            and response.status_code == 200
            and (isinstance(response, FileResponse) or _is_large(response))
            and response.get("Content-Type", "").startswith(_TEXT)
            and not hasattr(response, "wait")  # its body may yet be replaced
            and _is_public(request, response)
        ):
            return super().process_response(request, response)
        return response


def _is_large(response: HttpResponseBase) -> bool:
    return int(response.get("Content-Length", "0")) >= LEAST_BYTES


def _is_public(request: HttpRequest, response: HttpResponseBase) -> bool:
    if isinstance(response, FileResponse):
        return True
    if not is_api_path(request.path_info):
        return not has_vary_header(response, "Cookie")  # as with a login, or a form's token
    if "HTTP_AUTHORIZATION" not in request.META and "ticket" not in request.GET:
        return True
    return handling_of("GET", request.path_info, b"").lane in (Lane.PAGES, Lane.BOARDS)
