from django.urls import path

from coach.api import puzzles

urlpatterns = [
    path("puzzles/today/", puzzles.TodaysPuzzle.as_view()),
    path("puzzles/<slug:puzzle_id>/answer/", puzzles.Answer.as_view()),
]
