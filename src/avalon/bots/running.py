"""Run anyone's bot: find it by name, call it, and check what it returns."""

import importlib
import traceback
from collections.abc import Callable
from functools import reduce
from random import Random
from typing import Any, cast

from avalon.bots import BOTS, Bot
from avalon.bots.talk import Cue, converses
from avalon.bots.talk.afterword import Afterword
from avalon.engine import AvalonError, IllegalMoveError, InvalidMoveError, Move, Said, View
from avalon.engine.moves import check_phase
from avalon.engine.talk import check_said, normalised


class BotError(AvalonError):
    """A bot raised, or broke the rules, when it was shown `view`."""

    view: View
    # The bot's own traceback, as text so that it can cross from a worker process.
    trace: str = ""
    # The game so far. Only the arena knows it.
    record: dict[str, Any] | None = None


def find_bot(bot: Bot | str) -> Bot:
    """The bot itself, one of ours by its name, or anyone's by `module:name`."""
    found = BOTS.get(bot) or _imported(bot) if isinstance(bot, str) else bot
    if not callable(found) or isinstance(found, type):
        message = f"{bot!r} is no bot. A bot is a function from a view and a Random to a move."
        raise AvalonError("unknown_bot", message)
    return cast(Bot, found)


def _imported(path: str) -> object:
    module_name, _, name = path.partition(":")
    if not module_name or not name:
        message = (
            f"There is no bot {path!r}. Give one of {', '.join(BOTS)}; "
            "or `model=NAME`, `hybrid=NAME` or `module:name`."
        )
        raise AvalonError("unknown_bot", message)
    try:
        module = importlib.import_module(module_name.removesuffix(".py"))
        return reduce(getattr, name.split("."), module)
    except (Exception, SystemExit) as error:
        message = f"The bot {path!r} cannot be loaded: {error!r}{_place(error)}."
        raise AvalonError("unknown_bot", message) from error


def _place(error: BaseException) -> str:
    """The line of a bot's module that failed, if it got as far as running."""
    frames = traceback.extract_tb(error.__traceback__)
    first = next((frame for frame in frames if frame.name == "<module>"), None)
    return f" in {first.filename}, line {first.lineno}" if first else ""


def name_of(bot: Bot | str) -> str:
    return bot if isinstance(bot, str) else getattr(bot, "__name__", type(bot).__name__)


def ask_phrase(bot: Bot, view: View, rng: Random) -> Said | None:
    """What a bot wants to say before its move, if it talks at all."""
    talk = getattr(bot, "talk", None)
    said = _call(talk, view, rng) if talk else None
    return None if said is None else checked_phrase(view, said)


def ask_reply(bot: Bot, view: View, cue: Cue, rng: Random) -> Said:
    """What a bot that `converses` says when it has the floor. The phrase is sure to be legal."""
    assert converses(bot)
    said = _call(lambda view, rng: bot.reply(view, cue, rng), view, rng)
    return checked_phrase(view, said)


def ask_afterword(bot: Bot, view: View) -> Afterword | None:
    """A bot's word on what it believed, given its view of a game that is over."""
    return bot.afterword(view) if converses(bot) else None


def ask_move(bot: Bot, view: View, rng: Random) -> Move:
    """A bot's answer to its prompt, which is sure to be legal."""
    return checked_move(view, _call(bot, view, rng))


def checked_phrase(view: View, said: object) -> Said:
    try:
        return _legal_phrase(view, said)
    except AvalonError as error:
        raise bot_fault(error.code, f"said {said!r}: {error}", view) from None


def checked_move(view: View, move: object) -> Move:
    try:
        return _legal_move(view, move)
    except AvalonError as error:
        raise bot_fault(error.code, f"played {move!r}: {error}", view) from None


def _call(function: Callable[[View, Random], object], view: View, rng: Random) -> object:
    try:
        return function(view, rng)
    except (Exception, SystemExit) as error:
        raise bot_raised(error, view) from error


def bot_raised(error: BaseException, view: View) -> BotError:
    fault = bot_fault("bot_raised", f"raised {error!r}.", view)
    inside_bot = error.__traceback__ and error.__traceback__.tb_next
    fault.trace = "".join(traceback.format_exception(type(error), error, inside_bot))
    return fault


def _legal_move(view: View, move: object) -> Move:
    assert view.prompt is not None
    if not isinstance(move, Move):
        raise InvalidMoveError("invalid_move", "That is not a move.")
    check_phase(move, view.prompt.type)
    view.prompt.check(move)
    return move


def _legal_phrase(view: View, said: object) -> Said:
    if not isinstance(said, Said):
        raise IllegalMoveError("wrong_phrase", "`talk` must return a `Said` or None.")
    if said.seat != view.seat or view.seat is None:
        raise IllegalMoveError("wrong_phrase", "A bot speaks only for its own seat.")
    try:
        said = normalised(said)
        check_said(view, said)
    except TypeError:
        raise IllegalMoveError("wrong_phrase", "`phrase` must be a phrase's name.") from None
    return said


def bot_fault(code: str, what: str, view: View) -> BotError:
    fault = BotError(code, f"The bot in seat {view.seat} ({view.role}) {what}")
    fault.view = view
    return fault
