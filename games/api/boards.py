from rest_framework.request import Request
from rest_framework.response import Response

from conventions.api.operations import operation
from conventions.api.pages import PageQuery
from conventions.api.views import Route
from games.api.shapes.boards import LeaderboardPage, LeaderboardRow
from games.queries.boards import read_board
from games.rating import Career


class Leaderboard(Route):
    @operation(
        "getLeaderboard", "Read the leaderboard", query=PageQuery, answers={200: LeaderboardPage}
    )
    def get(self, request: Request) -> Response:
        page = read_board(**self.query(PageQuery))
        rows = (
            LeaderboardRow(
                rank=rank,
                player=player.pk,
                name=player.name,
                rating=player.rating,
                provisional=player.provisional,
                matches=player.matches,
                wins=player.wins,
                win_rate=player.wins / player.matches,
                points=player.points,
                rating_gain=player.rating - Career().rating,
            )
            for rank, player in page.rows
        )
        return Response(LeaderboardPage.of(request, page, rows))
