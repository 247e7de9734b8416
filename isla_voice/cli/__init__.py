"""Flags in, parts put together."""
