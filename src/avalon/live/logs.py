"""Structured logs. They hold no token, name, chat, role or card."""

import json
import logging
import traceback
from datetime import UTC, datetime
from typing import Literal

from avalon.text.terminal import printable

LogFormat = Literal["text", "json"]

_logger = logging.getLogger("avalon")


def info(event: str, **fields: object) -> None:
    _logger.info(event, extra={"fields": fields})


def warning(event: str, **fields: object) -> None:
    _logger.warning(event, extra={"fields": fields})


def failure(event: str, error: BaseException, **fields: object) -> None:
    _logger.error(event, exc_info=error, extra={"fields": fields})


class _Formatter(logging.Formatter):
    def __init__(self, log_format: LogFormat) -> None:
        super().__init__()
        self._log_format = log_format

    def format(self, record: logging.LogRecord) -> str:
        moment = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        # Another library's message may go on to quote a request or an object.
        event = record.getMessage().partition("\n")[0]
        line = {"time": moment, "level": record.levelname.lower(), "event": event}
        fields = dict(getattr(record, "fields", {}))
        if record.exc_info and (error := record.exc_info[1]):
            # Where it happened, but not its message, which may quote a deal or a token.
            frames = traceback.extract_tb(error.__traceback__)
            fields["error"] = type(error).__name__
            fields["stack"] = [f"{frame.filename}:{frame.lineno}" for frame in frames]
        if self._log_format == "json":
            return json.dumps(line | fields, default=str)
        pairs = (f"{name}={value}" for name, value in fields.items())
        return printable(" ".join([*line.values(), *pairs]))


def configure(log_format: LogFormat, level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter(log_format))
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    _logger.setLevel(level.upper())
