"""Moves: a player's, a bot's, and those that the clock makes when time runs out."""

from random import Random

from avalon.engine import Move, Prompt, Propose, ProposePrompt
from avalon.engine.moves import TargetPrompt
from avalon.engine.play import check_move
from avalon.rooms.aliases import shown_name
from avalon.rooms.commands.base import Command, Context, notice, require_seat, require_voice
from avalon.rooms.facts import Fact
from avalon.rooms.facts.game import DraftSet, PauseSet, Played, Retracted
from avalon.rooms.play import Act
from avalon.rooms.refusal import RefusedError
from avalon.rooms.room import Draft, Room


class MakeMove(Command, frozen=True):
    """On the wire, the move's own `type` and fields stand beside `id` and `prompt`."""

    prompt: int
    move: Move

    def decide(self, room: Room, context: Context) -> list[Fact]:
        return [_played(room, require_seat(room, context), self.prompt, self.move)]


class Retract(Command, frozen=True, tag="retract"):
    """Take back one's vote, while others have yet to give theirs."""

    prompt: int

    def decide(self, room: Room, context: Context) -> list[Fact]:
        seat = require_seat(room, context)
        state = room.game()[1].state
        if self.prompt != state.board.turn:
            raise RefusedError("too_late")
        if state.board.phase != "vote":
            raise RefusedError("wrong_phase")
        return [Retracted(seat)] if state.hands[seat].answer else []


class BotMove(Command, frozen=True):
    prompt: int
    seat: int
    move: Move

    def decide(self, room: Room, context: Context) -> list[Fact]:
        match, _ = room.game()
        if match.seats[self.seat].bot is None:
            raise RefusedError("too_late")
        return [_played(room, self.seat, self.prompt, self.move)]


class Pick(Command, frozen=True, tag="pick"):
    """Show the table the team as it forms. It binds nobody."""

    prompt: int
    team: tuple[int, ...]
    quest: int | None = None

    def decide(self, room: Room, context: Context) -> list[Fact]:
        seat = require_seat(room, context)
        match, play = room.game()
        prompt = play.state.hands[seat].prompt
        if not isinstance(prompt, ProposePrompt) or prompt.id != self.prompt:
            raise RefusedError("too_late")
        if not set(self.team) <= set(prompt.seats):
            raise RefusedError("no_such_seat")
        if self.quest not in (None, *play.state.board.open_quests):
            raise RefusedError("quest_closed")
        draft = Draft(tuple(sorted(set(self.team))), self.quest)
        return [] if draft == match.draft else [DraftSet(draft)]


class Pause(Command, frozen=True, tag="pause"):
    """Stop or restart the timers. Any player may, and so may the host."""

    paused: bool = True

    def decide(self, room: Room, context: Context) -> list[Fact]:
        match, _ = room.game()
        if context.member != room.host:
            require_seat(room, context)
        require_voice(room, context)
        if match.paused == self.paused:
            return []
        name = shown_name(room, context.member)
        return [PauseSet(self.paused), notice("paused" if self.paused else "resumed", name)]


class TimeOut(Command, frozen=True):
    prompt: int

    def decide(self, room: Room, context: Context) -> list[Fact]:
        match, play = room.game()
        overdue = match.deadline is not None and match.deadline <= context.now
        if play.state.board.turn != self.prompt or not overdue:
            raise RefusedError("too_late")
        moves: list[Fact] = [
            Played(Act(seat, _default_move(hand.prompt, seat, match.draft, context.rng)))
            for seat, hand in enumerate(play.state.hands)
            if hand.prompt
        ]
        return [notice("time_ran_out"), *moves]


def _played(room: Room, seat: int, prompt_id: int, move: Move) -> Played:
    _, play = room.game()
    if prompt_id != play.state.board.turn:
        raise RefusedError("too_late")
    check_move(play.state, seat, move)
    return Played(Act(seat, move))


def _default_move(prompt: Prompt, seat: int, draft: Draft | None, rng: Random) -> Move:
    """Approve, succeed, pass, or pick without looking: the same for every role that may."""
    if isinstance(prompt, TargetPrompt):
        return prompt.move(rng.choice(prompt.targets))
    if not isinstance(prompt, ProposePrompt):
        return prompt.moves()[0]
    draft = draft or Draft()
    choice = next((each for each in prompt.quests if each.quest == draft.quest), prompt.quests[0])
    clockwise = prompt.seats[seat:] + prompt.seats[:seat]
    preferred = list(dict.fromkeys(draft.team + clockwise))
    return Propose(preferred[: choice.size], choice.quest)
