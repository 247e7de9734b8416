"""Sound as arrays, and the measures that every layer takes of it."""
