from django.urls import path

from notices.api import notices, push

urlpatterns = [
    path("me/notices/", notices.MyNotices.as_view()),
    path("tokens/current/push/", push.Push.as_view()),
    path("site/", push.ThisSite.as_view()),
]
