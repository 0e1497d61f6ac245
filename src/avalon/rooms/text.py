"""Names and chat: any script, but nothing invisible and no name that passes for another."""

import re
import unicodedata

from avalon.rooms.refusal import RefusedError

MAX_NAME = 24
MAX_CHAT = 500
_MAX_MARKS_IN_A_ROW = 4

# Blank, though Unicode files them as letters, marks or symbols.
_BLANKS = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0]")
# Needed inside emoji, and in Persian, Indic scripts and Japanese names, but of no width.
_JOINERS = re.compile("[\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0020-\U000e01ef]")

# Letters of other scripts, in the shape of a Latin letter or of a kana.
_SHAPES = str.maketrans(
    "АВЕКМНОРСТУХЅІЈаеорсухѕіјԁһԛԝӏΑΒΕΖΗΙΚΜΝΟΡΤΥΧοναικρυıɑɡ力口工一二夕卜八へ",
    "ABEKMHOPCTYXSIJaeopcyxsijdhqwlABEZHIKMNOPTYXovaikpuiagカロエーニタトハヘ",
)
_STROKES = str.maketrans("I1|0", "lllO")


def clean_name(typed: str) -> str:
    name = " ".join(_BLANKS.sub("", _visible(typed)).split())
    if not any(unicodedata.category(char)[0] in "LNPS" for char in name):
        raise RefusedError("name_empty")
    if len(name) > MAX_NAME:
        raise RefusedError("name_too_long", limit=MAX_NAME)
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


def _shape(name: str) -> str:
    bare = _JOINERS.sub("", unicodedata.normalize("NFKC", name)).replace(" ", "")
    return unicodedata.normalize("NFD", bare).translate(_SHAPES)


def _visible(text: str) -> str:
    """Drop controls and direction marks, and towers of accents that would cover other lines."""
    kept = []
    marks = 0
    for char in text:
        category = unicodedata.category(char)
        marks = marks + 1 if category.startswith("M") else 0
        hidden = category in ("Cc", "Cf", "Cs") and not _JOINERS.match(char)
        if char.isspace() or not (hidden or marks > _MAX_MARKS_IN_A_ROW):
            kept.append(char)
    return unicodedata.normalize("NFC", "".join(kept))
