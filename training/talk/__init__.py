"""Learn how much each kind of statement tells, from simulated tables of varied speakers."""
