"""Where the shipped content, sounds and model catalogue are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the data inside the package; a checkout keeps it at the top level.
_ROOT = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent

CONTENT = _ROOT / "content"
AUDIO = _ROOT / "audio"
MODELS = _ROOT / "models"
NETWORK, LABELS, LEXICON = (MODELS / f"listener.{it}" for it in ("onnx", "toml", "npz"))
