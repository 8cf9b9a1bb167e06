from django.urls import path

from games.api import boards, deals, events, matches, moves, rules, seating

urlpatterns = [
    path("matches/<uuid:match_id>/moves/", moves.Moves.as_view()),
    path("matches/<uuid:match_id>/events/", events.Events.as_view()),
    path("matches/", matches.Matches.as_view()),
    path("matches/<uuid:match_id>/", matches.OneMatch.as_view()),
    path("matches/<uuid:match_id>/join/", seating.Join.as_view()),
    path("matches/<uuid:match_id>/cancel/", seating.Cancel.as_view()),
    path("matches/<uuid:match_id>/resign/", seating.Resign.as_view()),
    path("matches/<uuid:match_id>/deals/<int:number>/", deals.OneDeal.as_view()),
    path("rules/", rules.RulePresets.as_view()),
    path("leaderboard/", boards.Leaderboard.as_view()),
]
