"""Cut a line into tokens, and give each the features that the network reads.

A token is a word where words are spaced, and otherwise one character. A player's name becomes one
token that is the same for everyone, so that the network learns sentences and not names.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from avalon.engine import Role
from avalon.text.hearing.mentions import Mention
from avalon.text.hearing.spelling import LETTER, hiragana

UNKNOWN = "<unknown>"

_NAME = "<name>"
_TOKEN = re.compile(rf"{LETTER}+|\S")
# What is said of these roles means something other than which side they are on.
_DISTINCT_ROLES = (Role.MERLIN, Role.PERCIVAL, Role.SERVANT)


@dataclass(frozen=True)
class Token:
    text: str
    follows_space: bool = False
    mention: Mention | None = None


def tokenise(text: str, mentions: Sequence[Mention]) -> list[Token]:
    """The tokens of a normalised line, between one that starts it and one that ends it."""
    tokens, at = [Token("<start>")], 0
    for mention in mentions:
        tokens += _cut(text, at, mention.start)
        if mention.kind == "name":
            tokens.append(Token(_NAME, text.endswith(" ", 0, mention.start), mention))
        else:
            tokens += _cut(text, mention.start, mention.end, mention)
        at = mention.end
    return [*tokens, *_cut(text, at, len(text)), Token("<end>")]


def _cut(text: str, start: int, end: int, mention: Mention | None = None) -> Iterator[Token]:
    for found in _TOKEN.finditer(text, start, end):
        yield Token(hiragana(found[0]), text.endswith(" ", 0, found.start()), mention)


def features(tokens: Sequence[Token]) -> list[list[str]]:
    """For each token: its own text first, then its pairs with its neighbours, and its parts."""
    texts = [token.text for token in tokens]
    pairs = list(map(_pair, texts, texts[1:]))
    return [
        [token.text, *pairs[max(at - 1, 0) : at + 1], *_parts(token.text), *_tags(token)]
        for at, token in enumerate(tokens)
    ]


def _pair(first: str, second: str) -> str:
    is_unspaced = not first.isascii() and not second.isascii()
    return first + second if is_unspaced else f"{first} {second}"


def _parts(text: str) -> list[str]:
    """These let a mistyped or conjugated word resemble one that was trained on."""
    if "가" <= text <= "힣":
        letters = unicodedata.normalize("NFD", text)
        return [f"<starts {letters[:2]}>", f"<ends {letters[2:]}>"]
    if len(text) < 3 or text.startswith("<"):
        return []
    marked = f"^{text}$"
    return [f"<has {marked[at : at + 3]}>" for at in range(len(text))]


def _tags(token: Token) -> Iterator[str]:
    if token.follows_space:
        yield "<space>"
    if token.mention:
        about = token.mention.about
        yield f"<is {token.mention.kind}>"
        if isinstance(about, Role):
            yield f"<is {about if about in _DISTINCT_ROLES else about.side}>"
        else:
            yield "<is player>"
