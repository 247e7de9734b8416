"""From the room's sound to a command, a near miss or talk."""
