"""Rooms in memory. Nothing here knows about HTTP or WebSockets.

A room is an append-only log in the store, and a `LiveRoom` is a cache of it. One command goes
this way:

1. `RoomRegistry.open` finds the room in memory, or loads its last snapshot and the entries after.
2. `LiveRoom.submit` asks `avalon.rooms` to decide the command. That is a pure function, which
   returns facts or raises a refusal.
3. The facts are appended to the log as the next entry. If another node has taken that place, the
   room catches up and decides again.
4. Only then does the room in memory change. The `Broadcaster` sends each subscriber what is new
   in their own view, and the caller is answered.
5. The `Scheduler` looks at what the new room is waiting for, such as a bot's move or a time-out,
   and submits each as a command when it is due.

So whatever anyone has been told is already on the disk, and a restart loses nothing.
"""
