"""Names and chat: any script, but nothing invisible and no name that passes for another."""

import re
import unicodedata
from collections.abc import Collection
from itertools import chain, count

from avalon.rooms.refusal import RefusedError
from avalon.text.names import bare_name, is_invisible

MAX_NAME = 24
MAX_CHAT = 500
_MAX_MARKS_IN_A_ROW = 4

# Needed inside emoji, and in Persian, Indic scripts and Japanese names, but of no width.
_JOINERS = re.compile("[\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0020-\U000e01ef]")

# Letters of other scripts, in the shape of a Latin letter or of a kana.
_SHAPES = str.maketrans(
    "АВЕКМНОРСТУХЅІЈаеорсухѕіјԁһԛԝӏΑΒΕΖΗΙΚΜΝΟΡΤΥΧοναικρυıɑɡ力口工一二夕卜八へ",
    "ABEKMHOPCTYXSIJaeopcyxsijdhqwlABEZHIKMNOPTYXovaikpuiagカロエーニタトハヘ",
)
_STROKES = str.maketrans("I1|0", "lllO")


def clean_name(typed: str, limit: int = MAX_NAME) -> str:
    name = " ".join(_visible(typed).split())
    if not any(unicodedata.category(char)[0] in "LNPS" for char in name):
        raise RefusedError("name_empty")
    if len(name) > limit:
        raise RefusedError("name_too_long", limit=limit)
    return name


def clean_chat(typed: str) -> str:
    text = " ".join(_visible(typed).split())
    if not text:
        raise RefusedError("chat_empty")
    if len(text) > MAX_CHAT:
        raise RefusedError("chat_too_long", limit=MAX_CHAT)
    return text


def look_alike(one: str, other: str) -> bool:
    one, other = _shape(one), _shape(other)
    same_letters = one.casefold() == other.casefold()
    return same_letters or one.translate(_STROKES) == other.translate(_STROKES)


def free_name(wanted: str, taken: Collection[str]) -> str:
    """The wanted name or, if it passes for one that is taken, that name with a number."""
    numbered = (f"{wanted[: MAX_NAME - 4]} {number}" for number in count(2))
    choices = chain([wanted], numbered)
    return next(name for name in choices if not any(look_alike(name, other) for other in taken))


def _shape(name: str) -> str:
    # Private-use characters are blank on most devices.
    shown = "".join(char for char in bare_name(name) if unicodedata.category(char) != "Co")
    return unicodedata.normalize("NFD", shown).translate(_SHAPES)


def _visible(text: str) -> str:
    """Drop controls and direction marks, and towers of accents that would cover other lines."""
    kept = []
    marks = 0
    for char in text:
        category = unicodedata.category(char)
        marks = marks + 1 if category.startswith("M") else 0
        has_no_shape = category in ("Cc", "Cf", "Cs") or is_invisible(char)
        hidden = has_no_shape and not _JOINERS.match(char)
        if char.isspace() or not (hidden or marks > _MAX_MARKS_IN_A_ROW):
            kept.append(char)
    return unicodedata.normalize("NFC", "".join(kept))
