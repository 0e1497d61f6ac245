"""The flags that say where language models are and how they are asked."""

import argparse
import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from avalon.bots.models.settings import ModelSettings

_LONGEST_TIMEOUT = 3600


def add_model_flags(add: Callable[..., object], timeout: float) -> None:
    """`add` takes the arguments of `add_argument`."""
    add(
        "--model-url",
        default="",
        metavar="URL",
        help="an OpenAI-compatible endpoint (default: OPENAI_BASE_URL); its key is OPENAI_API_KEY",
    )
    add(
        "--model-options",
        default="{}",
        type=_json_object,
        metavar="JSON",
        help="""more fields for every request, such as '{"temperature": 0.2}'""",
    )
    add(
        "--model-timeout",
        default=str(timeout),
        type=_seconds,
        metavar="SECONDS",
        help=f"how long a reply may take (default: {timeout})",
    )
    add("--prompts", default="", metavar="FOLDER", help="files that replace our prompts")
    add("--prompt-lang", default="en", metavar="LANG", help="the prompts' language (default: en)")


def model_settings(options: argparse.Namespace, retries: int) -> ModelSettings:
    return ModelSettings(
        url=options.model_url or None,
        language=options.prompt_lang,
        prompts=options.prompts or None,
        options=options.model_options,
        timeout=options.model_timeout,
        retries=retries,
    )


def _json_object(text: str) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if isinstance(fields := json.loads(text), dict):
            return fields
    raise argparse.ArgumentTypeError("""give a JSON object, such as '{"temperature": 0.2}'""")


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) <= _LONGEST_TIMEOUT:
            return float(text)
    message = f"give more than 0 and at most {_LONGEST_TIMEOUT} seconds, not {text!r}"
    raise argparse.ArgumentTypeError(message)
