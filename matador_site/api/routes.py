from functools import cache
from typing import Any, NoReturn

from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerView
from rest_framework.request import Request
from rest_framework.response import Response

from conventions.api.views import Route
from conventions.lanes import Lane, served_in
from conventions.refusals import NotFound
from players.api.authentication import BearerAuthentication


@cache
def _schema() -> Any:
    return SchemaGenerator().get_schema(public=True)


@served_in(Lane.PAGES)
class Schema(SpectacularAPIView):
    authentication_classes = [BearerAuthentication]

    @extend_schema(exclude=True)
    def get(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        return Response(_schema())


@served_in(Lane.PAGES)
class Docs(SpectacularSwaggerView):
    authentication_classes = [BearerAuthentication]


class NoSuchRoute(Route):
    """Django's own 404 would be a page when debugging, and a CSRF failure for a POST."""

    schema = None

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> NoReturn:
        self.perform_authentication(request)
        raise NotFound
