"""The game in a terminal: captions out, keys in, and typed play."""
