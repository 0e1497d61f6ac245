"""Ways to roughen a line that leave its meaning alone: typos, and words that say nothing."""

import re
from collections.abc import Iterator
from random import Random
from string import ascii_lowercase

from training.hearing.grammar import Choice, Grammar

_WORD = re.compile("[a-z]{3,}|[가-힣]{2,3}|[ぁ-ん]{2,3}|[ァ-ー]{3,5}|[一-鿿]{2}")
_SYLLABLES = range(ord("가"), ord("힣"))
_HAN = range(ord("一"), ord("龥"))


class Noise:
    """Real lines are full of words that no template has. Unless the network meets such words in
    training, it takes each of them for a sign of some phrase."""

    def __init__(self, grammar: Grammar, rng: Random) -> None:
        self._rng = rng
        self._gap = grammar.text("gap", rng)
        small_talk = (template.choice for template in grammar.templates if not template.labels)
        texts = (text for choice in small_talk for text in _texts(choice))
        self._words = sorted({word for text in texts for word in _WORD.findall(text)})

    def word(self) -> str:
        """An ordinary word from the lines that have no phrase."""
        return self._rng.choice(self._words)

    def word_in(self, text: str) -> str:
        return self._rng.choice(_WORD.findall(text) or [""])

    def words(self, most: int) -> str:
        """Ordinary words and made-up ones, in no order."""
        words = [self.word() for _ in range(self._rng.randint(1, most))]
        return self._gap.join(self._like(w) if self._rng.random() < 0.3 else w for w in words)

    def _like(self, word: str) -> str:
        if word.isascii():
            return "".join(self._rng.choices(ascii_lowercase, k=len(word)))
        characters = _SYLLABLES if ord(word[0]) in _SYLLABLES else _HAN
        return chr(self._rng.choice(characters)) + self._rng.choice(["", self.word()[-1]])

    def mistyped(self, text: str) -> str:
        """Latin letters are dropped, doubled or swapped. Elsewhere, spaces go missing."""
        places = [found.start() for found in re.finditer("(?<=[a-z])[a-z]{2}", text)]
        if not places:
            return text if text.isascii() else text.replace(" ", "")
        at = self._rng.choice(places)
        first, second = text[at : at + 2]
        slip = self._rng.choice([first, second, second + first, first + first + second])
        return text[:at] + slip + text[at + 2 :]


def _texts(choice: Choice) -> Iterator[str]:
    """A template's own text, without that of its macros."""
    for sequence in choice:
        for item in sequence:
            if not isinstance(item, str):
                yield from _texts(item)
            elif not item.startswith("{"):
                yield item
