"""How the bots talk and listen, at tables of experts with Percival and Morgana."""
