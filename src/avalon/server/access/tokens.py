"""Tokens, keys, links and recovery codes. Only their hashes are kept."""

import hashlib
import hmac
import secrets
import textwrap

from avalon.rooms.codes import ALPHABET, plain_letters

# Twenty of the room codes' fourteen letters come to 76 bits.
_RECOVERY_LETTERS = 20


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def hashed(secret: str) -> str:
    # Every secret is random and far too long to search, so a salt or a slow hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def device_token(key: str, code: str, member: str) -> str:
    """A device gets the same token for a room each time, so asking again stores nothing new."""
    digest = hmac.new(key.encode(errors="replace"), f"{code} {member}".encode(), "sha256")
    return digest.hexdigest()[:40]


def new_recovery_code() -> str:
    letters = "".join(secrets.choice(ALPHABET) for _ in range(_RECOVERY_LETTERS))
    return "-".join(textwrap.wrap(letters, 4))


def hashed_recovery_code(typed: str) -> str:
    return hashed(plain_letters(typed))
