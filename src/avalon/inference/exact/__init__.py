"""What is certain, going by the rules alone. Nothing learned is used here."""
