"""Whether what a recogniser heard is a command, a near miss or talk."""

from collections.abc import Sequence

from isla_voice.language.phrasebook import Phrasebook
from isla_voice.messages import Command, NearMiss, Signal
from isla_voice.speech import Recognition

Verdict = Command | NearMiss | Signal


def judge(heard: Recognition, phrasebook: Phrasebook, intents: Sequence[str]) -> Verdict:
    if command := phrasebook.match(heard.transcript, intents):
        return command
    for phrase in sorted(heard.scores, key=lambda phrase: -heard.scores[phrase])[:1]:
        short = len(phrasebook.words(heard.transcript)) <= len(phrasebook.words(phrase))
        if short and heard.scores[phrase] > 0:
            return phrasebook.phrases(intents)[phrase]
    return Signal.TALK
