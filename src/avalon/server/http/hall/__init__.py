"""The hall's routes. docs/hall.md describes them."""
