"""One spelling for the many ways in which the same thing is typed."""

import re
import unicodedata
from functools import cache
from importlib.resources import files

from avalon.text.names import is_invisible

HANGUL = "가-힣"
KATAKANA = "ァ-ヶー"
HAN = "一-鿿"
# A letter of a script that puts spaces between its words. Korean does too, but joins particles on.
LETTER = r"[^\W\d_\u1100-\u11ff\u3000-\u9fff\uac00-\ud7af]"

_APOSTROPHES = re.compile("['’‘`]")
_STRETCHED = re.compile(r"(\D)\1{2,}")
_TO_HIRAGANA = {code: code - ord("ァ") + ord("ぁ") for code in range(ord("ァ"), ord("ヶ") + 1)}
_TO_KATAKANA = {hiragana: katakana for katakana, hiragana in _TO_HIRAGANA.items()}


def normalise(text: str) -> str:
    """In one width, case and Chinese script, with no apostrophes, and "soooo" cut to "soo"."""
    visible = "".join(character for character in text if not is_invisible(character))
    text = unicodedata.normalize("NFKC", visible).casefold().translate(_to_simplified())
    return " ".join(_STRETCHED.sub(r"\1\1", _APOSTROPHES.sub("", text)).split())


def hiragana(text: str) -> str:
    return text.translate(_TO_HIRAGANA)


def katakana(text: str) -> str:
    return text.translate(_TO_KATAKANA)


@cache
def _to_simplified() -> dict[int, str]:
    """The file pairs traditional characters with simplified ones, for those that we train on."""
    pairs = (files(__package__) / "traditional.txt").read_text(encoding="utf-8").split()
    return {ord(pair[0]): pair[1] for pair in pairs}
