"""Packs: the lines that the game says and the phrases that it understands."""
