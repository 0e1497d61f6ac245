"""Who played in a game, and whether a game with those players and that result can happen."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from avalon.analysis.results import GameResult
from avalon.analysis.sheets.problems import RowError
from avalon.engine import Role, Side
from avalon.engine.roles import PLAIN_ROLES
from avalon.engine.table import EVIL_COUNT
from avalon.text.names import name_key


class Player(NamedTuple):
    name: str
    role: Role | None
    # As it stood at the end.
    side: Side


def check_game(result: GameResult) -> None:
    """Raises an AvalonError, whose code the message `sheet.CODE` words, for an impossible game."""
    players = list(map(Player, result.names, result.roles, result.sides))
    check_names(
        [name for name, is_bot in zip(result.names, result.bots, strict=True) if not is_bot]
    )
    check_lineup(players)
    check_ending(result)


def check_names(names: Sequence[str]) -> None:
    seen = set()
    for name in names:
        if name_key(name) in seen:
            raise RowError("repeated_player", name=name)
        seen.add(name_key(name))


def check_lineup(players: Sequence[Player]) -> None:
    if len(players) not in EVIL_COUNT:
        raise RowError("player_count", count=len(players))
    roles = Counter(player.role for player in players)
    for player in reversed(players):
        if player.role is None:
            continue
        if roles[player.role] > 1 and player.role not in PLAIN_ROLES.values():
            raise RowError("repeated_role", name=player.name)
        if player.side is not player.role.side and not _may_change_sides(player.role):
            raise RowError("wrong_side", name=player.name)
    evil = sum((player.role or player).side is Side.EVIL for player in players)
    if evil != EVIL_COUNT[len(players)]:
        raise RowError("evil_count", players=len(players), count=evil, due=EVIL_COUNT[len(players)])


def check_ending(result: GameResult) -> None:
    if result.winner is Side.GOOD and result.reason in ("rejections", "assassination"):
        raise RowError("impossible_ending")


def _may_change_sides(role: Role) -> bool:
    return role.traits.switches_sides or role is Role.UNTRUSTWORTHY_SERVANT
