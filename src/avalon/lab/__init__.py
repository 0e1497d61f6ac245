"""For research: the arena, the batch simulator and the PettingZoo environment."""
