"""The sample clock: narration, mixing, echo and interruption."""
