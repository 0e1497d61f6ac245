"""Clubs: their people, seasons, nights and results, and the ladder. Nothing here does I/O.

A club is one immutable value, `club.Club`, which is stored whole under a revision number. A command
takes the club and returns the next one, with any results to store beside it. The server commits
both only if the revision is still the one that it read, and otherwise decides again.

Results name players by id, never by name. So renaming, claiming or merging a player changes only
the club, and a ladder can always be worked out again from the results alone.
"""
