"""What outlasts a sitting: the players, their logbook, and the voyages under way."""
