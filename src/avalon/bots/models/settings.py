"""Where models are, and how they are asked."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from os import PathLike
from typing import Any

from yarl import URL

from avalon.engine import AvalonError

# In seconds: how long people at a table wait for a model, unless told otherwise.
LIVE_TIMEOUT = 15

# Fields of a request that are ours to set.
_RESERVED = ("model", "messages", "stream")


@dataclass(frozen=True, kw_only=True)
class ModelSettings:
    """The key is not among these. It comes from OPENAI_API_KEY alone."""

    # By default, OPENAI_BASE_URL.
    url: str | None = field(default=None, repr=False)
    # Of the prompts, and of the game as the model reads it.
    language: str = "en"
    # A folder whose files take the place of our prompts.
    prompts: str | PathLike[str] | None = None
    # More fields for every request, such as `temperature`.
    options: Mapping[str, Any] = field(default_factory=dict)
    # In seconds, for one request.
    timeout: float = 120
    # How often a request is repeated after a time-out, a lost connection, a 429 or a 5xx.
    retries: int = 8

    def __post_init__(self) -> None:
        if reserved := [name for name in _RESERVED if name in self.options]:
            raise AvalonError("invalid_model", f"The model's options cannot set `{reserved[0]}`.")
        if not self.timeout > 0 or self.retries < 0:
            message = "The model's time-out must be above 0, and its retries 0 or more."
            raise AvalonError("invalid_model", message)

    def address(self) -> str:
        """There is no default, so that nothing is ever sent to a place that nobody chose."""
        address = (self.url or os.environ.get("OPENAI_BASE_URL") or "").strip()
        try:
            parsed = URL(address)
        except ValueError:
            parsed = URL()
        if parsed.scheme not in ("http", "https") or not parsed.host:
            message = (
                "A language model needs its endpoint's address, such as "
                "http://localhost:11434/v1. Give it with --model-url, or in OPENAI_BASE_URL."
            )
            raise AvalonError("no_model_url", message)
        return address


@dataclass(frozen=True, kw_only=True)
class ModelOffer:
    """The models that a server offers its rooms."""

    # Each is `model=NAME` or `hybrid=NAME`.
    bots: tuple[str, ...] = ()
    settings: ModelSettings = field(default_factory=ModelSettings)
    # In calls a day, by UTC: for one room, and for all rooms on all nodes.
    room_budget: int = 500
    day_budget: int = 5000
