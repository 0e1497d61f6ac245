"""What makes the shipped weights. It needs the `training` extra."""
