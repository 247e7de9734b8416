"""Isla a la Vista, played by voice alone and offline."""

import os

__version__ = "1.0.0"

# onnxruntime reports to its maker over the network, unless it is told not to before it loads.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
