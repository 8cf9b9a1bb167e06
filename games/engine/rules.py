"""The twelve options, and the presets that set them."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, Literal, get_args

Preset = Literal["standard", "classic"]
Drawing = Literal["when_stuck", "keep_matador", "any_time"]
AfterMatador = Literal["any_tile", "either_half", "chosen_half"]
GoingOut = Literal["boneyard_empty", "at_once"]
DeadLine = Literal["count", "draw_out"]
Opening = Literal["open_tile", "highest_double"]
Scoring = Literal["opponents", "difference"]
Ends = Literal[1, 2]
TileSet = Literal[6, 9, 12]

SEATS = range(2, 5)
TILE_SETS: tuple[int, ...] = get_args(TileSet)

ALLOWED: Mapping[str, range | tuple[str | int | bool, ...]] = {
    "preset": get_args(Preset),
    "target": range(1, 1001),
    "ends": get_args(Ends),
    "drawing": get_args(Drawing),
    "after_matador": get_args(AfterMatador),
    "hand_size": range(1, 46),  # two hands of 45 are all that the largest set holds
    "reserve": range(5),
    "going_out": get_args(GoingOut),
    "dead_line": get_args(DeadLine),
    "opening": get_args(Opening),
    "scoring": get_args(Scoring),
    "teams": (False, True),
    "tile_set": TILE_SETS,
}


class InvalidRules(ValueError):
    """Nobody can play by these rules."""


class TeamsNeedFourSeats(InvalidRules):
    pass


@dataclass
class HandsDoNotFit(InvalidRules):
    largest: int


@dataclass(frozen=True, slots=True)
class Rules:
    preset: Preset = "standard"
    target: int = 101
    ends: Ends = 2
    drawing: Drawing = "when_stuck"
    after_matador: AfterMatador = "any_tile"
    hand_size: int = 3
    reserve: int = 0
    going_out: GoingOut = "boneyard_empty"
    dead_line: DeadLine = "count"
    opening: Opening = "open_tile"
    scoring: Scoring = "opponents"
    teams: bool = False
    tile_set: TileSet = 6

    @property
    def joining_sum(self) -> int:
        """The "seven" of the rule of seven."""
        return self.tile_set + 1

    @property
    def set_size(self) -> int:
        return (self.tile_set + 1) * (self.tile_set + 2) // 2

    def sides(self, seats: int) -> tuple[tuple[int, ...], ...]:
        """The seats of each side."""
        return ((0, 2), (1, 3)) if self.teams else tuple((seat,) for seat in range(seats))

    def side_of(self, seat: int) -> int:
        return seat % 2 if self.teams else seat

    def options(self) -> dict[str, Any]:
        return {option.name: getattr(self, option.name) for option in fields(self)}


def preset_rules(preset: Preset, seats: int) -> Rules:
    if preset == "standard":
        return Rules()
    return Rules(
        preset="classic",
        target=100,
        drawing="any_time",
        after_matador="chosen_half",
        hand_size={2: 7, 3: 6, 4: 5}[seats],
        reserve=2,
        going_out="at_once",
        dead_line="draw_out",
        opening="highest_double",
    )


def agree_rules(choices: Mapping[str, Any], seats: int) -> Rules:
    """The rules of a table that chose a preset and any overrides."""
    if seats not in SEATS:
        raise InvalidRules("seats")
    for option, value in choices.items():
        if value not in ALLOWED.get(option, ()):
            raise InvalidRules(option)
    rules = replace(preset_rules(choices.get("preset", "standard"), seats), **choices)
    if rules.teams and seats != 4:
        raise TeamsNeedFourSeats
    largest_hand = (rules.set_size - rules.reserve) // seats
    if rules.hand_size > largest_hand:
        raise HandsDoNotFit(largest_hand)
    return rules
