"""The game as a Wyoming `handle` service, for the Assist speakers of Home Assistant."""
