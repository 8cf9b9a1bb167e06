from django.urls import path

from players.api import me, players, tokens

urlpatterns = [
    path("players/", players.Players.as_view()),
    path("players/<uuid:player_id>/", players.OnePlayer.as_view()),
    path("tokens/", tokens.Tokens.as_view()),
    path("tokens/current/", tokens.CurrentToken.as_view()),
    path("password-resets/", tokens.PasswordResets.as_view()),
    path("me/", me.Me.as_view()),
    path("me/password/", me.MyPassword.as_view()),
]
