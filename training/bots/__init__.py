"""The weights of the `humanlike` and `expert` bots."""
