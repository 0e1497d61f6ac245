"""Who is evil, and who is Merlin, as far as one view can tell.

Theory of operation
-------------------

A hypothesis is an *evil set*, the seats that are evil, together with Merlin's seat. There are at
most 210 evil sets, so all are scored. `belief.py` adds up three kinds of log odds:

1. `exact/` turns the view into constraints, using the roles' declared traits, and counts the deals
   that satisfy them. This is the prior. Only this step can make anything certain or impossible.
2. `learned/` scores how well the public proposals, votes and quests fit each hypothesis. A belief
   network does most of this, and a clone of human play adds who among the good is Merlin.
3. `talk_evidence.py` adds learned weights for what the speakers stand by (`statements.py`).

A *moment* is a number of events into the history; a belief can be had for any moment. In comments,
"by game and seat" gives an array's axes. Nothing here may import a game's true state.
"""
