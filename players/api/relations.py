from uuid import UUID

from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from conventions.api.operations import operation
from conventions.api.pages import Page, PageQuery
from conventions.paging import Pager
from conventions.refusals import LimitReached
from conventions.snapshots import snapshot
from players.api.base import PlayerRoute
from players.api.shapes import Player, show_players
from players.models import Block, Follow, Relation
from players.queries.players import get_player
from players.queries.relations import related_to
from players.queries.visibility import may_name, nameable_by
from players.refusals import NoSuchPlayer
from players.services.relations import relate, unrelate


class RelationRoute(PlayerRoute):
    permission_classes = [IsAuthenticated]
    kind: type[Relation]

    def show_all(self) -> Response:
        others = related_to(self.my_id, self.kind).filter(nameable_by(self.viewer))
        pager = Pager(others, ["search_text", "id"])
        with snapshot():
            page = pager.page(**self.query(PageQuery))
            return Response(Page.of(self.request, page, show_players(page.rows)))

    def set_to(self, player_id: UUID, is_related: bool) -> Response:
        self.body()
        if is_related and not may_name(self.viewer, get_player(player_id)):
            raise NoSuchPlayer
        (relate if is_related else unrelate)(self.account, player_id, self.kind)
        return Response(status=204)


class Follows(RelationRoute):
    kind = Follow

    @operation("listFollows", "List whom I follow", query=PageQuery, answers={200: Page[Player]})
    def get(self, request: Request) -> Response:
        return self.show_all()


class OneFollow(RelationRoute):
    kind = Follow

    @operation("follow", "Follow a player", answers={204: None}, refusals=[LimitReached])
    def put(self, request: Request, player_id: UUID) -> Response:
        return self.set_to(player_id, True)

    @operation("unfollow", "Stop following a player", answers={204: None})
    def delete(self, request: Request, player_id: UUID) -> Response:
        return self.set_to(player_id, False)


class Blocks(RelationRoute):
    kind = Block

    @operation("listBlocks", "List whom I block", query=PageQuery, answers={200: Page[Player]})
    def get(self, request: Request) -> Response:
        return self.show_all()


class OneBlock(RelationRoute):
    kind = Block

    @operation("block", "Block a player", answers={204: None}, refusals=[LimitReached])
    def put(self, request: Request, player_id: UUID) -> Response:
        """Neither of us can then invite, join or name the other. League fixtures go ahead."""
        return self.set_to(player_id, True)

    @operation("unblock", "Stop blocking a player", answers={204: None})
    def delete(self, request: Request, player_id: UUID) -> Response:
        return self.set_to(player_id, False)
