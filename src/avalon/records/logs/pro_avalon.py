"""ProAvalon's game records, as its database exports them. They hold no chat.

`voteHistory` is the table that the site shows. For each player, quest and proposal, it has a cell
of words that say whether the player led, was picked, and approved.
"""

from collections.abc import Iterator
from datetime import datetime
from typing import Any, Literal, NamedTuple

import msgspec

from avalon.engine import Examine, Options, Role, Side
from avalon.engine.rules.lady import AFTER_QUESTS
from avalon.engine.stated import DaggerMiss, QuestResult
from avalon.records.logs.checks import Seats, different_rules, inconsistent, parsed, role_named
from avalon.records.logs.replay import Replay
from avalon.records.record import Origin, Record

_ROLES = {"resistance": "servant", "spy": "minion", "mordredassassin": "mordred_assassin"}
_CELL_WORDS = {"VHleader", "VHpicked", "VHapprove", "VHreject"}
_WINNERS = {"Resistance": Side.GOOD, "Spy": Side.EVIL}


class _Card(msgspec.Struct):
    role: str


# MongoDB's own tools wrap an id or a time in an object.
class _WrappedId(msgspec.Struct):
    value: str = msgspec.field(name="$oid")


class _WrappedTime(msgspec.Struct):
    value: datetime = msgspec.field(name="$date")


class _Log(msgspec.Struct, rename="camel"):
    player_roles: dict[str, _Card]
    vote_history: dict[str, list[list[str | None]]]
    # After five rejections, this ends with a failed quest that nobody went on.
    mission_history: list[Literal["succeeded", "failed"]]
    # Empty in games from before May 2019.
    num_fails_history: list[int] | None = None
    winning_team: Literal["Resistance", "Spy", ""] | None = None
    how_the_game_was_won: str | None = None
    # The roles of those who were shot, not their names.
    who_assassin_shot: str | None = None
    who_assassin_shot2: str | None = None
    player_usernames_ordered: list[str] | None = None
    bot_usernames: list[str] | None = None
    # A card's holders in turn, by name and by role. The oldest games have only the roles.
    lady_history_usernames: list[str] | None = None
    lady_chain: list[str] | None = None
    ref_chain: list[str] | None = None
    sire_chain: list[str] | None = None
    norebo_username: str | None = None
    id: str | _WrappedId | None = msgspec.field(name="_id", default=None)
    time_game_finished: datetime | _WrappedTime | None = None


class _Proposal(NamedTuple):
    quest: int
    leader: str
    team: list[str]
    approves: dict[str, bool]


def read_log(fields: dict[str, Any]) -> Record:
    log = parsed(fields, _Log)
    if log.norebo_username:
        raise different_rules("The game has the Norebo card, which is not among our add-ons.")
    proposals = list(_proposals(log))
    lady = _holders(log, log.lady_history_usernames, log.lady_chain)
    last_round = proposals[-1].quest if proposals else 1
    if len(lady) <= sum(quest < last_round for quest in AFTER_QUESTS):
        # In a few games the site dealt the Lady, but then failed to ask for her to be used.
        lady = []
    seats = Seats(_seating(log, proposals, lady))
    roles = [role_named(log.player_roles[name].role, _ROLES) for name in seats.names]
    replay = Replay(seats, roles, 0, Options(lady=bool(lady)))

    next_holders = iter(lady[1:])
    for proposal in proposals:
        if replay.board.phase == "examine":
            replay.play(replay.game.waiting[0], Examine(seats[next(next_holders, "")]))
        replay.propose(proposal.leader, proposal.team)
        replay.vote(proposal.approves)
        if replay.board.phase == "quest":
            replay.settle(_quest_result(log, proposal.quest))
    _assassinate(replay, log)
    return replay.record(_WINNERS.get(log.winning_team or ""), _origin(log, seats, lady))


def _proposals(log: _Log) -> Iterator[_Proposal]:
    history = log.vote_history
    if history.keys() != log.player_roles.keys():
        raise inconsistent("`voteHistory` and `playerRoles` do not list the same players.")
    shapes = {tuple(map(len, quests)) for quests in history.values()}
    if len(shapes) != 1:
        raise inconsistent("The players in `voteHistory` do not all have the same proposals.")

    for quest, proposals in enumerate(shapes.pop()):
        for attempt in range(proposals):
            cells = {name: (each[quest][attempt] or "").split() for name, each in history.items()}
            if garbled := set().union(*cells.values()) - _CELL_WORDS:
                raise inconsistent(f"The votes of quest {quest + 1} are garbled: {min(garbled)!r}.")
            leaders = [name for name, words in cells.items() if "VHleader" in words]
            if len(leaders) != 1:
                raise inconsistent(f"A team for quest {quest + 1} has {len(leaders)} leaders.")
            team = [name for name, words in cells.items() if "VHpicked" in words]
            approves = {
                name: "VHapprove" in words
                for name, words in cells.items()
                if "VHapprove" in words or "VHreject" in words
            }
            yield _Proposal(quest + 1, leaders[0], team, approves)


def _holders(log: _Log, names: list[str] | None, roles: list[str] | None) -> list[str]:
    """Who held a card, in turn. Empty if it was not in play, or if the log does not tell."""
    if names:
        return names
    holders = []
    for role in roles or ():
        with_role = [name for name, card in log.player_roles.items() if card.role == role]
        if len(with_role) != 1:
            return []
        holders += with_role
    return holders


def _seating(log: _Log, proposals: list[_Proposal], lady: list[str]) -> list[str]:
    """The players in the order of leading. Many logs list them in some other order."""
    led = list(dict.fromkeys(proposal.leader for proposal in proposals))
    listed = log.player_usernames_ordered or []
    if sorted(listed) != sorted(log.player_roles):
        listed = list(log.player_roles)
    # The site passes the crown backwards through its list.
    start = listed.index(led[0]) if led else 0
    never_led = [name for name in reversed(listed[start:] + listed[:start]) if name not in led]
    # The Lady starts with the player who would lead last.
    return led + sorted(never_led, key=lambda name: name in lady[:1])


def _quest_result(log: _Log, quest: int) -> QuestResult:
    if quest > len(log.mission_history):
        raise inconsistent(f"A team goes on quest {quest}, but the log has no result for it.")
    counts = log.num_fails_history or []
    # A game that was running when the site began to count has only its later quests' counts.
    went = len(log.mission_history) - (log.how_the_game_was_won == "Hammer rejected.")
    fails = counts[quest - 1] if len(counts) >= max(went, quest) else None
    succeeded = log.mission_history[quest - 1] == "succeeded"
    return QuestResult("success" if succeeded else "fail", fails)


def _assassinate(replay: Replay, log: _Log) -> None:
    roles = replay.game.roles
    shot = [role_named(n, _ROLES) for n in (log.who_assassin_shot, log.who_assassin_shot2) if n]
    how = log.how_the_game_was_won or ""
    if replay.board.phase != "assassinate":
        if shot and Role.MERLIN not in roles:
            raise different_rules("The Assassin strikes in a game without Merlin.")
    elif not any("assassin" in role for role in roles):
        raise different_rules("The game has Merlin, but nobody who may strike at him.")
    elif shot:
        replay.strike(*shot)
    elif how.startswith("Assassinated Tristan and Isolde"):
        replay.strike(Role.TRISTAN, Role.ISOLDE)
    elif how.startswith("Assassinated Merlin"):
        replay.strike(Role.MERLIN)
    elif log.winning_team == "Resistance":
        replay.settle(DaggerMiss())


def _origin(log: _Log, seats: Seats, lady: list[str]) -> Origin:
    unread = [log.lady_chain and not lady, log.ref_chain, log.sire_chain]
    ended = log.time_game_finished
    return Origin(
        id=log.id.value if isinstance(log.id, _WrappedId) else log.id,
        ended_at=ended.value if isinstance(ended, _WrappedTime) else ended,
        bot_seats=tuple(sorted(seats[name] for name in log.bot_usernames or () if name in seats)),
        checks_left_out=any(unread),
    )
