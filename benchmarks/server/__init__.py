"""The server under load, beside a relay that has no rules."""
