"""The conduct of play, for every host: when to speak, listen, remind and erase."""
