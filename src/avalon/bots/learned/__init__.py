"""The parts of the `humanlike` and `expert` bots. training/bots makes their weights."""
