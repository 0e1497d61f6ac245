"""The hall: tables that strangers can find, quick play, a ladder, and keeping order.

A listed table is an ordinary room with a `Listing`. What the hall shows of it is written to the
store along with its log, so every node has the same hall, and a move writes nothing more.
"""
