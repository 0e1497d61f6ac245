"""A client that seats a bot in a live room."""
