"""How long a player listens in one Normal voyage, in the default voice.

python -m benchmarks.game.narration [--crews]
"""

import sys
from functools import cache
from statistics import median

import soundfile

from isla_voice.dialogue.state import UNDER_WAY, Moment, Venue
from isla_voice.engines.factory import voice_for
from isla_voice.language.wording import addressed
from isla_voice.messages import Gap, Say, Sound
from isla_voice.packs.loading import load_pack
from isla_voice.records.logbook import Logbook
from isla_voice.settings import Settings
from isla_voice.sound.samples import SPEAKING_RATE
from tests.support.sitting import Sitting

VOYAGES = 10
PACK = load_pack()
VOICE = voice_for(Settings(), "en")
LESSONS = tuple(line.removeprefix("teach_") for line in PACK.lines if line.startswith("teach_"))


@cache
def seconds(cue):
    match cue:
        case Say():
            return len(VOICE.render(cue.text, cue.pace)) / SPEAKING_RATE
        case Sound():
            return soundfile.info(PACK.sounds[cue.name]).duration
        case Gap():
            return cue.seconds
    return 0


def voyage(seed, lessons, skips_story, settings):
    """Its cues, and the moment of each input at sea."""
    state = {"logbook": Logbook(lessons=lessons)}
    sitting = Sitting(seed, Venue.ALOUD, state, **settings)
    answered = []
    while sitting.moment is not Moment.AGAIN:
        answered.append(sitting.moment)
        sitting.give(sitting.right_move())
    story = sitting.pack.stories[sitting.state.voyage.story]
    skipped = [addressed(story.opening, sitting.game.players)] if skips_story else []
    cues = [cue for cue in sitting.cues if getattr(cue, "text", "") not in skipped]
    return cues, [moment for moment in answered if moment in UNDER_WAY]


def report(name, lessons, skips_story=False, **settings):
    voyages = [voyage(seed, lessons, skips_story, settings) for seed in range(VOYAGES)]
    speech = [sum(seconds(cue) for cue in cues if isinstance(cue, Say)) for cues, _ in voyages]
    whole = [sum(map(seconds, cues)) for cues, _ in voyages]
    decisions = [inputs.count(Moment.DECIDE) / len(inputs) for _, inputs in voyages]
    print(
        f"{name}: speech, median {median(speech):.0f} s and longest {max(speech):.0f} s;"
        f" with every sound and gap, {median(whole):.0f} s and {max(whole):.0f} s;"
        f" decisions, median {median(decisions):.0%} and least {min(decisions):.0%} of inputs"
    )


if __name__ == "__main__":
    report("Solo, brisk, story skipped", LESSONS, skips_story=True, pace="brisk")
    report("The same, as a first voyage", (), skips_story=True, pace="brisk")
    report("Solo, full pace, story skipped", LESSONS, skips_story=True)
    if "--crews" in sys.argv:
        report("Practised crew of 3", LESSONS, crew=3)
        report("The same, brief", LESSONS, crew=3, narration="brief")
        report("First voyage, for comparison", (), crew=3)
