from django.urls import path
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from matador_site import urls


class Empty(APIView):
    authentication_classes = permission_classes = ()

    def post(self, request: Request) -> Response:
        return Response({})


urlpatterns = [path("api/v1/empty/", Empty.as_view()), *urls.urlpatterns]
