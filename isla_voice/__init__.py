"""Isla a la Vista, played by voice alone and offline."""

__version__ = "1.0.0"
