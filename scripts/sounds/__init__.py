"""Synthesises every sound in audio/. Run `python -m scripts.sounds` to rebuild them."""
