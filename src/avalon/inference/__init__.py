"""What a view allows one to work out. Nothing here can reach a game's true roles."""
