"""Rooms, with no I/O. A command is decided into facts; the facts alone make the next room."""
