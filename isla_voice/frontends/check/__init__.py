"""`isla check`: tries the speaker, the microphone, the voice and the recognisers."""
