"""The logs of avalongame.online, converted to records and checked by replaying them."""

from collections.abc import Iterator
from typing import Any

import msgspec

from avalon.engine import QuestEnded, Role, Side, VotesShown
from avalon.engine.table import EVIL_COUNT, FAILS_NEEDED, QUESTS, TEAM_SIZES
from avalon.records.errors import RecordError
from avalon.records.logs.checks import Seats, check_winner, different_rules, inconsistent, parsed
from avalon.records.record import VERSION, Record, read_record

_ROLES = {"loyal follower": Role.SERVANT, "evil minion": Role.MINION}
_WINNERS = {"GOOD_WIN": Side.GOOD, "EVIL_WIN": Side.EVIL}


class _Player(msgspec.Struct):
    name: str


class _Proposal(msgspec.Struct):
    proposer: str
    team: list[str]
    votes: list[str]
    state: str


class _Mission(msgspec.Struct, rename="camel"):
    team_size: int
    fails_required: int
    proposals: list[_Proposal]
    num_fails: int | None = None


class _Card(msgspec.Struct):
    name: str
    role: str
    assassin: bool = False


class _Outcome(msgspec.Struct):
    state: str
    roles: list[_Card]
    votes: list[dict[str, bool]] = []
    assassinated: str | None = None


class _Log(msgspec.Struct):
    players: list[_Player]
    missions: list[_Mission]
    outcome: _Outcome


def read_log(fields: dict[str, Any]) -> Record:
    log = parsed(fields, _Log)
    names = [player.name for player in log.players]
    seats = Seats(names)
    _check_rules(log)
    proposals = [proposal for mission in log.missions for proposal in mission.proposals]
    assassin = _assassin(log.outcome, seats)
    record = read_record(
        {
            "format": "avalon",
            "version": VERSION,
            "players": names,
            "roles": _roles(log.outcome, seats),
            "leader": seats[proposals[0].proposer] if proposals else 0,
            "assassin": assassin,
            "moves": list(_moves(log, seats, assassin)),
        }
    )
    _check_results(log, record)
    return record


def _check_rules(log: _Log) -> None:
    players = len(log.players)
    if players not in EVIL_COUNT:
        raise RecordError("player_count", f"Avalon takes 5 to 10 players, not {players}.")
    if len(log.missions) != len(QUESTS):
        raise inconsistent(f"The log has {len(log.missions)} quests, not {len(QUESTS)}.")

    sizes = tuple(mission.team_size for mission in log.missions)
    if sizes != TEAM_SIZES[players]:
        message = f"The log's team sizes are {sizes}, but the rules' are {TEAM_SIZES[players]}."
        raise different_rules(message)
    fails = tuple(mission.fails_required for mission in log.missions)
    if fails != FAILS_NEEDED[players]:
        message = (
            f"The log puts the two-fail rule on {_two_fail_quests(fails)}, "
            f"but at {players} players it belongs on {_two_fail_quests(FAILS_NEEDED[players])}."
        )
        raise different_rules(message)


def _two_fail_quests(fails_needed: tuple[int, ...]) -> str:
    quests = [f"quest {quest}" for quest in QUESTS if fails_needed[quest - 1] != 1]
    return " and ".join(quests) or "no quest"


def _roles(outcome: _Outcome, seats: Seats) -> list[str]:
    by_seat = {seats[card.name]: card.role.strip().lower() for card in outcome.roles}
    if not len(by_seat) == len(outcome.roles) == len(seats):
        raise inconsistent("The log does not give each player exactly one role.")
    return [_ROLES.get(role, role) for _, role in sorted(by_seat.items())]


def _assassin(outcome: _Outcome, seats: Seats) -> int | None:
    # The oldest logs flag every evil player as the assassin. Any of them but the target will do.
    flagged = [seats[card.name] for card in outcome.roles if card.assassin]
    target = seats[outcome.assassinated] if outcome.assassinated else None
    return min(flagged, key=lambda seat: (seat == target, seat), default=None)


def _moves(log: _Log, seats: Seats, assassin: int | None) -> Iterator[dict[str, Any]]:
    for index, mission in enumerate(log.missions):
        for proposal in mission.proposals:
            team = [seats[name] for name in proposal.team]
            yield {"seat": seats[proposal.proposer], "type": "propose", "team": team}
            if proposal.state.upper() == "PENDING":
                return
            approvals = {seats[name] for name in proposal.votes}
            for seat in range(len(seats)):
                yield {"seat": seat, "type": "vote", "approve": seat in approvals}
        cards = log.outcome.votes[index] if index < len(log.outcome.votes) else {}
        for name, success in cards.items():
            yield {"seat": seats[name], "type": "quest", "success": success}
    if log.outcome.assassinated:
        if assassin is None:
            raise inconsistent("The log has an assassination, but flags nobody as the assassin.")
        yield {"seat": assassin, "type": "assassinate", "target": seats[log.outcome.assassinated]}


def _check_results(log: _Log, record: Record) -> None:
    """A log states results as well as moves. Refuse one whose moves give other results."""
    view = record.game.view()
    proposals = [proposal for mission in log.missions for proposal in mission.proposals]
    votes = [event for event in view.history if isinstance(event, VotesShown)]
    for number, (proposal, vote) in enumerate(zip(proposals, votes, strict=False), start=1):
        if (proposal.state.upper() == "APPROVED") != vote.approved:
            raise inconsistent(f"Proposal {number} is marked {proposal.state!r} against its votes.")

    for event in view.history:
        if isinstance(event, QuestEnded):
            claimed = log.missions[event.quest - 1].num_fails
            if claimed not in (None, event.fails):
                message = (
                    f"Quest {event.quest} claims {claimed} fails; its cards hold {event.fails}."
                )
                raise inconsistent(message)

    check_winner(view, _WINNERS.get(log.outcome.state.upper()))
