"""Members' tokens and private links. Only their hashes are kept."""

import hashlib
import secrets


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def hashed(secret: str) -> str:
    # The secret is 192 random bits, so there is nothing for a salt or a slow hash to protect.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
