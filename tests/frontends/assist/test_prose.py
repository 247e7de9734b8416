from isla_voice.frontends.assist.prose import prose
from isla_voice.messages import Gap, Mark, Say, Signal, Sound


def test_sounds_are_dropped_and_gaps_become_punctuation():
    cues = [Gap(1), Say("A raft"), Sound("raft", "creaking"), Gap(0.4), Say("A cave!"), Gap(1.5)]
    cues += [Say("A frog."), Gap(0.25), Say("Ready?"), Mark(Signal.LIST_READ)]
    assert prose(cues) == "A raft. … A cave! … … A frog. Ready?"
