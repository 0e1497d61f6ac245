"""Looking back on finished games: one game's review, and a group's record."""
