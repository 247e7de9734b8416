"""Recognisers, voices and the sound device, each behind a small protocol."""

import os

# onnxruntime, which runs Piper, reports to its maker over the network unless told before it loads.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
