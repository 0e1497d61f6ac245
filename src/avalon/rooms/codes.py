"""Room codes, which people read aloud across a table, in more than one accent."""

import re
import unicodedata
from random import Random

# No vowels, so no words; and one letter each from B/V/P, L/R, M/N, D/T, G/J/Z and C/Z.
ALPHABET = "CFHJKMPQRSTWXY"
LENGTH = 6


def new_code(rng: Random) -> str:
    return "".join(rng.choices(ALPHABET, k=LENGTH))


def plain_letters(typed: str) -> str:
    """A code as it was meant, whatever its letter case, width, spaces and dashes."""
    # A Japanese keyboard types a long vowel mark for a hyphen.
    return re.sub(r"[\W_ー]", "", unicodedata.normalize("NFKC", typed)).upper()


def read_code(typed: str) -> str | None:
    code = plain_letters(typed)
    return code if len(code) == LENGTH and set(code) <= set(ALPHABET) else None
