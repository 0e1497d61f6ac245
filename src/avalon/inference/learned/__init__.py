"""What is likely, going by how people play. training/ fits the weights."""
