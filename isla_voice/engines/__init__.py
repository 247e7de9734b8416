"""Recognisers, voices and the sound device, each behind a small protocol."""

import os

# CTranslate2's oneDNN keeps compiled code for every length of utterance, nearly a megabyte each.
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "32")
