"""For research: the arena, the simulator, the PettingZoo environment and evaluation."""
