"""Clubs on a server: storing them, keeping them in step with their rooms, and running commands."""
