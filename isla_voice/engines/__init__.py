"""Recognisers, voices and the sound device, each behind a small protocol."""
