"""A Korean particle's form depends on whether the word before it ends in a consonant."""

import re

_FIRST_SYLLABLE = 0xAC00
_FINALS = 28
_RIEUL = 8

# Other scripts, by how a Korean speaker would read the word's end.
_ENDS_IN_RIEUL = re.compile(r"(l|[bcdfgkpt]le|[178])$")
_ENDS_IN_CONSONANT = re.compile(r"([mn]|ng|ck|[aeiouy][bckpt]|tt|[036]|[んンっッ]|[ㄱ-ㅎ])$")
_ENDS_IN_VOWEL = re.compile(r"[a-z0-9ぁ-ゖァ-ヺーㅏ-ㅣ]$")


def particle(word: str, after_consonant: str, after_vowel: str) -> str:
    word = re.sub(r"[\W_]+$", "", word.lower())
    final = (ord(word[-1]) - _FIRST_SYLLABLE) % _FINALS if re.search("[가-힣]$", word) else None

    if final == _RIEUL or _ENDS_IN_RIEUL.search(word):
        # 으로 is the one particle that treats ㄹ as a vowel.
        return after_vowel if after_vowel == "로" else after_consonant
    if final or _ENDS_IN_CONSONANT.search(word):
        return after_consonant
    if final == 0 or _ENDS_IN_VOWEL.search(word):
        return after_vowel
    return f"{after_consonant}({after_vowel})"
