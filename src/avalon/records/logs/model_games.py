"""The games between language models in SuveenE/multi-round-avalon-agents.

Only what another player was shown counts as talk: the discussion before each quest, a leader's
reasoning for a team that is voted on, and evil's discussion at the dagger. The comment with a vote
was never shown to anyone, and often gives the voter's role away.
"""

from typing import Any

import msgspec

from avalon.engine import Assassinate, Options, Quest, QuestEnded, Role, Side
from avalon.engine.deal import Deal
from avalon.engine.stated import DaggerMiss, OneFailIsEnough
from avalon.engine.table import FAILS_NEEDED, MAX_REJECTIONS
from avalon.records.logs.checks import Seats, inconsistent, parsed, role_named
from avalon.records.logs.replay import Replay
from avalon.records.record import Origin, Record

_ROLES = {"good": Role.SERVANT, "evil": Role.MINION}


class _Player(msgspec.Struct):
    name: str
    role: str


class _Speech(msgspec.Struct):
    player: str
    content: str


class _Vote(msgspec.Struct):
    player: str
    vote: str


class _Proposal(msgspec.Struct):
    leader: str
    team_members: list[str]
    votes: list[_Vote]
    vote_result: str
    reasoning: str | None = None


class _Card(msgspec.Struct):
    player: str
    action: str


class _Mission(msgspec.Struct):
    proposals: list[_Proposal]
    discussion: list[_Speech] | None = None
    quest_actions: list[_Card] | None = None
    mission_result: str | None = None
    fail_count: int | None = None


class _Assassination(msgspec.Struct):
    assassin: str
    guess: str
    evil_discussion: list[_Speech] | None = None


class _Log(msgspec.Struct):
    game_id: str | int
    players: list[_Player]
    missions: list[_Mission]
    winner: Side | None = None
    assassin_phase: _Assassination | None = None


def read_log(fields: dict[str, Any]) -> Record:
    log = parsed(fields, _Log)
    seats = Seats(player.name for player in log.players)
    roles = [role_named(player.role, _ROLES) for player in log.players]
    leaders = (proposal.leader for mission in log.missions for proposal in mission.proposals)
    leader = next((seats[name] for name in leaders), 0)
    options = Options(no_fifth_vote=not any(map(_votes_on_fifth_team, log.missions)))
    replay = Replay(seats, Deal(tuple(roles), leader, _dagger(log, seats, roles)), options)
    if _ignores_two_fail_rule(log):
        replay.settle(OneFailIsEnough())

    for mission in log.missions:
        for speech in mission.discussion or ():
            replay.say(speech.player, speech.content)
        for proposal in mission.proposals:
            _propose(replay, proposal)
        _play_quest(replay, mission)
    if log.assassin_phase:
        _assassinate(replay, log.assassin_phase)
    return replay.record(log.winner, Origin(id=log.game_id))


def _votes_on_fifth_team(mission: _Mission) -> bool:
    return any(proposal.votes for proposal in mission.proposals[MAX_REJECTIONS - 1 :])


def _ignores_two_fail_rule(log: _Log) -> bool:
    """The program has no such rule, but that matters only where a quest would have needed it."""
    return any(
        needed > 1 and mission.fail_count == 1 and mission.mission_result == "fail"
        for needed, mission in zip(FAILS_NEEDED[len(log.players)], log.missions, strict=False)
    )


def _dagger(log: _Log, seats: Seats, roles: list[Role]) -> int | None:
    if log.assassin_phase:
        return seats[log.assassin_phase.assassin]
    # At seven players the program's deck has no Assassin, and it gives Morgana the dagger.
    if len(roles) == 7 and Role.MORGANA in roles and Role.ASSASSIN not in roles:
        return roles.index(Role.MORGANA)
    return None


def _propose(replay: Replay, proposal: _Proposal) -> None:
    replay.propose(proposal.leader, proposal.team_members)
    if proposal.votes:
        replay.say(proposal.leader, proposal.reasoning or "")
        # A vote or a card is the model's own word, which the program compares just like this.
        replay.vote({vote.player: vote.vote == "approve" for vote in proposal.votes})
    if (proposal.vote_result == "approved") != (replay.board.phase == "quest"):
        message = f"{proposal.leader}'s team is marked {proposal.vote_result!r} against its votes."
        raise inconsistent(message)


def _play_quest(replay: Replay, mission: _Mission) -> None:
    if not mission.quest_actions:
        return
    for card in mission.quest_actions:
        replay.play(replay.seats[card.player], Quest(card.action != "fail"))
    if replay.board.phase == "quest":
        raise inconsistent(f"Quest {replay.board.quest} lacks a card from some of its team.")
    ended = replay.board.latest(QuestEnded)
    if mission.mission_result != ended.result or mission.fail_count not in (None, ended.fails):
        raise inconsistent(f"The result of quest {ended.quest} is not the one that its cards give.")


def _assassinate(replay: Replay, phase: _Assassination) -> None:
    for speech in phase.evil_discussion or ():
        replay.say(speech.player, speech.content, to_the_table=False)
    if phase.guess in replay.seats and phase.guess != phase.assassin:
        replay.play(replay.seats[phase.assassin], Assassinate(replay.seats[phase.guess]))
    else:
        # The program takes any answer from the model, and all but Merlin's name are a miss.
        replay.settle(DaggerMiss())
