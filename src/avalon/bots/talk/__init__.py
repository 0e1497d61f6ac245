"""How bots converse.

Theory of operation
-------------------

The arena and a live table run the same loop: ask `next_cue` who has the floor, have that bot
`reply`, add its phrase to the history, and go on until there is no cue. Only then does a bot move.

- `floor.py` decides who speaks and when, from public facts alone, so that neither can give a role
  away. A bot that is given the floor always says exactly one phrase. So the history shows which
  cues have been used, and nothing else has to be kept.
- `speech.py` decides what is said, from that seat's view.

This module and `floor.py` do not load NumPy.
"""

from avalon.bots.talk.floor import LEVELS, Cue, Level, converses, next_cue

__all__ = ["LEVELS", "Cue", "Level", "converses", "next_cue"]
