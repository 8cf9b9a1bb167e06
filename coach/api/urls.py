from django.urls import path

from coach.api import puzzles, reviews

urlpatterns = [
    path("matches/<uuid:match_id>/review/", reviews.MatchReview.as_view()),
    path("matches/<uuid:match_id>/hint/", reviews.MatchHint.as_view()),
    path("me/progress/", reviews.MyProgress.as_view()),
    path("puzzles/today/", puzzles.TodaysPuzzle.as_view()),
    path("puzzles/<slug:puzzle_id>/answer/", puzzles.Answer.as_view()),
]
