"""When a language model at a live table is asked to speak, or to read a line.

As with our own bots, it depends on public facts alone, so every node agrees on it.
"""

from avalon.bots import BOTS, Bot
from avalon.bots.models import may_type, model_bot
from avalon.engine import Board, Typed
from avalon.engine.talk import Talk, phrases_in
from avalon.rooms.aliases import names_of
from avalon.rooms.room import Room, Seat

# A model responds only to the last few events, so that a flood of talk leaves no backlog of calls.
_RECENT = 6
_MOST_LINES_A_TURN = 4


def conversing_bot(name: str | None) -> Bot | None:
    """Our own bot that speaks for this one, if any does. A model alone speaks as a person would."""
    named = model_bot(name)
    return BOTS["expert"] if named and named.is_hybrid else BOTS.get(name or "")


def seats_of(room: Room, kind: str) -> list[int]:
    named = enumerate(model_bot(seat.bot) for seat in room.game()[0].seats)
    return [seat for seat, bot in named if bot and bot.kind == kind]


def next_speaker(room: Room, is_floor_empty: bool) -> int | None:
    """The model that speaks next: one that was spoken to, or else one with a turn of its own."""
    seats = seats_of(room, "model")
    if not seats or room.settings.bot_talk == "off":
        return None
    board = room.game()[1].state.board
    free = [seat for seat in seats if _may_speak(room, seat)]
    addressed = next((seat for seat in free if _is_addressed(room, seat)), None)
    if addressed is not None or not is_floor_empty or room.settings.bot_talk != "full":
        return addressed

    # Whoever has kept quiet longest goes first.
    free.sort(key=lambda seat: room.models.seat(seat).listened_to)
    for seat in free:
        if _has_a_say(board, seat) and not room.models.seat(seat).times_in(board.turn):
            return seat
    # One model is enough to respond to what a person typed to nobody in particular.
    listened_to = max(room.models.seat(seat).listened_to for seat in seats)
    is_unanswered = any(_is_persons_text(room, at) for at in _recent(board, listened_to))
    return free[0] if free and is_unanswered else None


def next_unread(room: Room) -> tuple[int, int] | None:
    """A hybrid's seat, and the index of a person's line in which the game itself heard nothing."""
    hybrids = seats_of(room, "hybrid")
    board = room.game()[1].state.board
    for at in _recent(board, room.models.read_to) if hybrids else ():
        line = board.history[at]
        if isinstance(line, Typed) and not line.heard and _is_persons_text(room, at):
            return hybrids[0], at
    return None


def _may_speak(room: Room, seat: int) -> bool:
    board = room.game()[1].state.board
    times = room.models.seat(seat).times_in(board.turn)
    return times < _MOST_LINES_A_TURN and may_type(board, seat)


def _has_a_say(board: Board, seat: int) -> bool:
    is_leading = board.phase == "propose" and board.leader == seat
    return is_leading or board.phase in ("vote", "assassinate")


def _is_addressed(room: Room, seat: int) -> bool:
    """Whether anyone has asked it a question, or a person has named it."""
    match, play = room.game()
    board = play.state.board
    for at in _recent(board, room.models.seat(seat).listened_to):
        line = board.history[at]
        if not isinstance(line, Talk) or line.seat == seat:
            continue
        is_person = not match.seats[line.seat].bot
        for _, said in phrases_in((line,)):
            is_question = said.phrase in ("why", "whom")
            if seat in said.seats and (is_question or is_person):
                return True
            if is_person and is_question and not said.seats:
                return True
        if is_person and isinstance(line, Typed) and _is_named(match.seats[seat], line.text):
            return True
    return False


def _is_named(seat: Seat, text: str) -> bool:
    return any(name.casefold() in text.casefold() for name in names_of(seat))


def _is_persons_text(room: Room, at: int) -> bool:
    match, play = room.game()
    line = play.state.board.history[at]
    return isinstance(line, Typed) and bool(line.text) and not match.seats[line.seat].bot


def _recent(board: Board, since: int) -> range:
    return range(max(since, len(board.history) - _RECENT), len(board.history))
