"""Find where a line names a player, a role or its own speaker."""

import re
import unicodedata
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from typing import Literal

from avalon.engine import Role
from avalon.text.hearing.nicknames import (
    NUMERALS,
    full_names,
    role_names,
    seat_numbers,
    short_names,
)
from avalon.text.hearing.spelling import HANGUL, KATAKANA, LETTER, hiragana

# Only a `name` is certain. A `maybe_name` is also an ordinary word, such as "will", and a `number`
# may count quests rather than seats. The network tells those apart by their context.
Kind = Literal["name", "maybe_name", "number", "me", "role"]

# These patterns see normalised text, in which Japanese kanji are simplified too.
_HONORIFIC = re.compile(
    " ?(?:님|씨|오빠|언니|누나|형님?|쌤)"
    "|さん|ちゃん|くん|君|さま|様|氏|殿|先辈|パイセン|同学|老师|大佬|哥|姐"
)
_ME = re.compile(
    rf"(?<!{LETTER})(?:i|me|myself|moi)(?!{LETTER})"
    rf"|(?<![{HANGUL}])(?:나|저|날|절|내|제|본인)"
    "(?=[랑하와도를로는가만 ,/+]|$|넣|빼|대신|말고|포함|까지|아니면|데려|끼워|중|둘|셋)"
    "|私|俺|僕|自分|わたし|あたし|ぼく|おれ|オレ|ボク|ワイ|わい|(?:うち|ウチ)(?=[とも入、])|我(?!们)"
)
_SEAT_NUMBER = re.compile(
    r"(?:seat|player|number|no\.|p|#|플레이어|プレイヤー|玩家)[ -]?(10|\d)(?!\d)"
    rf"|(10|[\d{NUMERALS}]) ?(?:번(?![째쨰])|番(?!目の[クミ远])|号位?(?:玩家)?)"
)
# "一番" is nearly always "most", and not the first seat.
_MOST = re.compile("一番|1番(?=[怪黒白信あ])")
_DIGITS = re.compile(r"\d+")
_BEFORE_A_COUNT = re.compile(
    r"(?:(?:quest|round|mission|turn|down|\b[qrm])s? ?|第|クエスト|ラウンド|任务|퀘스트 ?|[+\d])$"
)
_AFTER_A_COUNT = re.compile(
    r"(?:st|nd|rd|th)\b| ?(?:%|fail|time|vote|quest|round|mission|min|sec|people|player|more|of )"
    "|[인대차라패승명장판분초개표회퀘번악선]|[人回枚戦票つ分秒度黒连]|クエ|ラウ|[轮次个张局败胜狼把]"
)
_WORD = re.compile(rf"{LETTER}{{4,}}|[{KATAKANA}]{{4,}}|[{HANGUL}]{{3}}")
_UNBROKEN = re.compile(rf"{LETTER}{{2}}|[{KATAKANA}]{{2}}|\d\d")
_INSIDE_HANGUL = re.compile(f"(?<=[{HANGUL}])[{HANGUL}]")
_RUNS_ON = re.compile(rf"{LETTER}(?!s(?!{LETTER})){LETTER}|\d\d")


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    kind: Kind
    about: int | Role


class MentionFinder:
    """For one table. `vocabulary` holds the ordinary words and pairs of characters."""

    def __init__(self, names: Sequence[Sequence[str]], vocabulary: Container[str]) -> None:
        self._numbers = seat_numbers(names)
        self._vocabulary = vocabulary
        self._full = full_names(names)
        self._short = short_names(names)
        self._initials = _by_initial([*self._full, *self._short])

    def find(self, text: str, speaker: int) -> list[Mention]:
        """The mentions in a normalised line, in order."""
        mentions: list[Mention] = []
        for at in self._possible_starts(text):
            previous_end = mentions[-1].end if mentions else 0
            if at == previous_end or (at > previous_end and not _UNBROKEN.match(text, at - 1)):
                mentions += self._mentions_at(text, at, speaker)
        return mentions

    def _possible_starts(self, text: str) -> list[int]:
        initials = self._initials.keys() | _role_initials().keys()
        starts = {at for at, character in enumerate(text) if character in initials}
        for pattern in (_SEAT_NUMBER, _ME, _DIGITS):
            starts.update(found.start() for found in pattern.finditer(text))
        return sorted(starts)

    def _mentions_at(self, text: str, at: int, speaker: int) -> Iterator[Mention]:
        if mention := self._known_name(text, at) or self._seat_number(text, at):
            yield mention
        elif me := _ME.match(text, at):
            yield Mention(at, me.end(), "me", speaker)
        elif digits := _DIGITS.match(text, at):
            yield from self._bare_numbers(text, digits)
        elif mention := self._mistyped_name(text, at):
            yield mention

    def _known_name(self, text: str, at: int) -> Mention | None:
        roles = role_names()
        known = (*self._initials.get(text[at], ()), *_role_initials().get(text[at], ()))
        if not known:
            return None
        for word in sorted((w for w in known if text.startswith(w, at)), key=len, reverse=True):
            end = at + len(word)
            if _RUNS_ON.match(text, end - 1):
                continue
            if word in roles and word not in self._full:
                return Mention(at, end, "role", roles[word])
            seat = self._full[word] if word in self._full else self._short[word]
            if honorific := _HONORIFIC.match(text, end):
                return Mention(at, honorific.end(), "name", seat)
            # Koreans often leave spaces out, but a name that does not start a word is doubtful.
            if not self._is_ordinary(word) and not _INSIDE_HANGUL.match(text, at):
                return Mention(at, end, "name", seat)
            if word in self._full or word.isascii():
                return Mention(at, end, "maybe_name", seat)
        return None

    def _is_ordinary(self, word: str) -> bool:
        word = hiragana(word)
        if word in self._vocabulary:
            return True
        pairs = [word[at : at + 2] for at in range(len(word) - 1)]
        return bool(pairs) and not word.isascii() and all(p in self._vocabulary for p in pairs)

    def _seat_number(self, text: str, at: int) -> Mention | None:
        found = _SEAT_NUMBER.match(text, at)
        if not found or _MOST.match(text, at):
            return None
        seat = self._numbers.get(found[1] or found[2])
        honorific = _HONORIFIC.match(text, found.end())
        end = (honorific or found).end()
        return None if seat is None else Mention(at, end, "name", seat)

    def _bare_numbers(self, text: str, digits: re.Match[str]) -> Iterator[Mention]:
        """Such as "4 is lying", or "135" for three seats."""
        start, end = digits.span()
        is_seat_list = text.startswith("번", end) and not text.startswith("번째", end)
        is_count = _BEFORE_A_COUNT.search(text[:start]) or _AFTER_A_COUNT.match(text, end)
        if is_count and not is_seat_list:
            return
        numbers = list(re.finditer(r"10|\d", digits[0]))
        if len({number[0] for number in numbers} & self._numbers.keys()) == len(numbers):
            for number in numbers:
                seat = self._numbers[number[0]]
                yield Mention(start + number.start(), start + number.end(), "number", seat)

    def _mistyped_name(self, text: str, at: int) -> Mention | None:
        found = _WORD.match(text, at) if text[at] in self._initials else None
        if not found or self._is_ordinary(found[0]) or _INSIDE_HANGUL.match(text, at):
            return None
        # Hangul is compared letter by letter, rather than syllable by syllable.
        typed = _letters(found[0])
        seats = {_letters(name): seat for name, seat in self._full.items() if name[0] == text[at]}
        close = get_close_matches(typed, seats, n=1, cutoff=0.8)
        return Mention(at, found.end(), "maybe_name", seats[close[0]]) if close else None


def _by_initial(words: Iterable[str]) -> dict[str, list[str]]:
    index: dict[str, list[str]] = {}
    for word in words:
        index.setdefault(word[0], []).append(word)
    return index


@cache
def _role_initials() -> dict[str, list[str]]:
    return _by_initial(role_names())


def _letters(word: str) -> str:
    return unicodedata.normalize("NFD", word)
