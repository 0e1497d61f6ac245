"""Option: plot cards, which the leader draws and gives away at the start of each round."""
