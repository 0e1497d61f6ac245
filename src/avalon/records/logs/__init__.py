"""Other programs' logs of games. Each module here knows one program's, and replays it."""

from collections.abc import Callable
from typing import Any

from avalon.records.logs import avalon_nlu, avalongame, model_games, pro_avalon
from avalon.records.record import Record

LogReader = Callable[[dict[str, Any]], Record]

# Each reader, after the keys that show a log to be its own. The first that fits is taken, so the
# models' games come before avalongame.online's, which have `missions` too.
_READERS: list[tuple[set[str], LogReader]] = [
    ({"game_id", "missions"}, model_games.read_log),
    ({"missions"}, avalongame.read_log),
    ({"missionHistory"}, pro_avalon.read_log),
    ({"users", "messages"}, avalon_nlu.read_log),
]


def reader_of(fields: dict[str, Any]) -> LogReader | None:
    """None if this is one of our own records, or no game at all."""
    if "format" in fields:
        return None
    return next((read for keys, read in _READERS if keys <= fields.keys()), None)
