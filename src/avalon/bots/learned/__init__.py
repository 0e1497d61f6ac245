"""What the learned bots are made of. training/bots makes their weights."""
