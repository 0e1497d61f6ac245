"""When bots speak and move. Times are in milliseconds, before the server's pace scales them.

They come from public facts alone. So a bot's timing tells nothing, and every node agrees on it.
"""

import zlib

from avalon.bots.talk import Cue, next_cue
from avalon.engine import Board
from avalon.engine.talk import Talk, phrases_in
from avalon.rooms.model_turns import conversing_bot
from avalon.rooms.room import Room

# The phases in which a bot hears the table out before it moves.
DISCUSSED = ("propose", "vote", "examine", "recruit", "assassinate")

# The shortest and the longest that a bot seems to think, by phase.
_PONDERING = (3500, 5000)
_THINKING = dict.fromkeys(DISCUSSED, _PONDERING) | {"vote": (700, 2200), "quest": (2500, 3500)}
# Add-ons ask many small questions, and most are answered with a pass.
_GLANCING = (1500, 2500)
# People are given this long to look at their roles.
_FIRST_LOOK = 2000

_BEFORE_AN_ANSWER = 900
_BETWEEN_LINES = (1900, 2700)
# After the last line, people have this long to read it and object.
_TIME_TO_OBJECT = 6000
# Once every person has voted, or has said that the team will do.
_MOVING_ON = (400, 1000)
# However long people talk, a bot moves after this.
_LONGEST_DISCUSSION = 90_000
_BEFORE_THE_DEADLINE = 700
_BEFORE_AFTERWORDS = 3000


def floor(room: Room) -> Cue | None:
    """The bot that speaks next, if any has something to say."""
    match, play = room.game()
    bots = [conversing_bot(seat.bot) for seat in match.seats]
    names = [seat.name for seat in match.seats]
    return next_cue(play.state.board, bots, names, room.settings.bot_talk)


def reply_time(room: Room, cue: Cue, pace: float) -> int:
    if cue.is_answer:
        return room.last_said_at + round(pace * _BEFORE_AN_ANSWER)
    pause = _between(_BETWEEN_LINES, len(room.game()[1].state.board.history))
    opened_at = room.turn_opened_at + round(pace * _first_look(room))
    return max(opened_at, room.last_said_at) + round(pace * pause)


def model_line_time(room: Room, pace: float) -> int:
    opened_at = room.turn_opened_at + round(pace * _first_look(room))
    return max(opened_at, room.last_said_at) + round(pace * _BETWEEN_LINES[0])


def last_moment(room: Room) -> int | None:
    """The latest that a bot can move without the host's timer running out."""
    deadline = room.game()[0].deadline
    return deadline and max(deadline - _BEFORE_THE_DEADLINE, room.turn_opened_at)


def afterword_time(ended_at: int, pace: float) -> int:
    return ended_at + round(pace * _BEFORE_AFTERWORDS)


def move_time(room: Room, seat: int, is_anyone_speaking: bool, pace: float) -> int | None:
    """When the bot in this seat moves, or None while it waits for people's votes."""
    match, play = room.game()
    board = play.state.board
    earliest = room.turn_opened_at + round(pace * thinking_time(room, seat))
    if board.phase not in DISCUSSED:
        return earliest

    people = {index for index, each in enumerate(match.seats) if not each.bot}
    moving_on = round(pace * _between(_MOVING_ON, seat))
    latest = room.turn_opened_at + _LONGEST_DISCUSSION
    due: int | None
    if board.phase == "vote" and people:
        # Votes are secret until the last is in, so bots lose nothing by voting after the people.
        is_awaited = people.intersection(board.waiting).difference(room.retracted)
        due = None if is_awaited else max(room.last_voted_at, room.turn_opened_at) + moving_on
    elif people and people <= _content_with_the_team(board):
        due = room.last_said_at + moving_on
    elif is_anyone_speaking:
        due = latest
    else:
        pause = _TIME_TO_OBJECT if people else _BETWEEN_LINES[0]
        has_talk = isinstance(board.history[-1], Talk) if board.history else False
        after_talk = room.last_said_at + round(pace * pause) if has_talk else 0
        due = max(earliest, min(after_talk, latest))

    in_time = last_moment(room)
    if in_time is None:
        return due
    return in_time if due is None else min(due, in_time)


def thinking_time(room: Room, seat: int) -> int:
    board = room.game()[1].state.board
    span = _THINKING.get(board.phase, _GLANCING)
    return _between(span, seat, board.turn, board.leader) + _first_look(room)


def _content_with_the_team(board: Board) -> set[int]:
    """The seats whose last word, since the leader floated a team, was to back it."""
    if board.phase != "propose":
        return set()
    start = len(board.history)
    while start and isinstance(board.history[start - 1], Talk):
        start -= 1
    content: set[int] | None = None
    for _, said in phrases_in(board.history[start:]):
        if said.seat == board.leader and said.phrase == "team":
            content = set()
        elif content is not None and said.phrase == "for_team":
            content.add(said.seat)
        elif content is not None:
            content.discard(said.seat)
    return content or set()


def _first_look(room: Room) -> int:
    play = room.game()[1]
    return _FIRST_LOOK if play.state.board.turn == play.dealt.after_turn + 1 else 0


def _between(span: tuple[int, int], *public_facts: int) -> int:
    shortest, longest = span
    scatter = zlib.crc32(" ".join(map(str, public_facts)).encode())
    return shortest + scatter % (longest - shortest)
