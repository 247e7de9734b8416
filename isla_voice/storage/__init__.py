"""What is kept on disk: voyages, settings, the logbook and speech models."""
