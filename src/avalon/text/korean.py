"""A Korean particle's form depends on whether the word before it ends in a consonant.

Spelling does not tell how a name in another script ends when it is spoken. Such a name is given
the honorific 님, as Korean apps do, and the particle agrees with that.
"""

import re

_FIRST_SYLLABLE = 0xAC00
_FINALS = 28
_RIEUL = 8
_DIGITS_AS_READ = str.maketrans("0123456789", "영일이삼사오육칠팔구")


def particle(word: str, after_consonant: str, after_vowel: str) -> str:
    syllable = re.sub(r"[\W_]+$", "", word)[-1:].translate(_DIGITS_AS_READ)
    if not re.fullmatch("[가-힣]", syllable):
        return f" 님{after_consonant}"
    final = (ord(syllable) - _FIRST_SYLLABLE) % _FINALS
    # 으로 is the one particle that treats ㄹ as a vowel.
    like_vowel = final == 0 or (final == _RIEUL and after_vowel == "로")
    return after_vowel if like_vowel else after_consonant
