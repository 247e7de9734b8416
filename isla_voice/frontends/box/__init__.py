"""The box on the shelf: always on, and asleep until it is called."""
