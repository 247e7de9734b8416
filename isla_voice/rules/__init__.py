"""The board game, and nothing about speech."""
