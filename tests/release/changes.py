"""The recorded answers that today's code is right to give differently."""

from tests.release.answers import ALL

DEFAULT_BOARD = f"/leaderboard/?{ALL}"
UNLISTED_MEMBERS = f"/clubs/hilltop/members/?{ALL}"


def bring_up_to_date(recorded):
    """Changes a release's recorded answers in place.

    3d1d48c showed an unlisted club's members to everybody. They have left the list of players and
    the leaderboards, and whoever was ranked below them has moved up. That club had asked for
    initials, which now cover the member who joined afterwards too.

    Both releases listed an invitation or a sheet for strangers before its players had accepted it.
    """
    for asked in recorded:
        if asked["path"].startswith("/matches/?") and not asked["who"]:
            asked["answer"]["results"] = [*filter(is_accepted, asked["answer"]["results"])]
    answers = {asked["path"]: asked["answer"] for asked in recorded}
    if UNLISTED_MEMBERS not in answers:
        return
    private = {member["player"] for member in answers[UNLISTED_MEMBERS]["results"]}

    def ranks_freed_on(board):
        return [row["rank"] for row in board["results"] if row["player"] in private]

    freed_by_default = ranks_freed_on(answers[DEFAULT_BOARD])
    for asked in recorded:
        route, answer = asked["path"].partition("?")[0], asked["answer"]
        freed = ranks_freed_on(answer) if route == "/leaderboard/" else freed_by_default
        if key := {"/players/": "id", "/leaderboard/": "player"}.get(route):
            answer["results"] = [row for row in answer["results"] if row[key] not in private]
        for row in objects_in(answer):
            if rank := row.get("rank"):
                row["rank"] -= sum(other < rank for other in freed)
            if row.get("name") == "Petra Wilde":
                row["name"] = "P. W."


def is_accepted(match):
    is_invitation = any(seat["player"] and not seat["joined"] for seat in match["seats"])
    return match["club"] or not (is_invitation or match["status"] == "unconfirmed")


def objects_in(value):
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from objects_in(item)
