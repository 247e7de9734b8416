"""The recipe for the listener's network. See README.md."""
