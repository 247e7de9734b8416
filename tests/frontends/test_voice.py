"""The real `isla play`, on a real sound server, with a synthetic crew at its microphone."""

import signal
from collections import defaultdict
from contextlib import closing, suppress
from functools import partial
from itertools import product

import numpy as np
import psutil
import pytest
import soxr

from isla_voice.engines.factory import voice_for
from isla_voice.language.wording import sentences, word
from isla_voice.packs.loading import load_pack
from isla_voice.settings import Settings
from isla_voice.simulator.crew import Crew, first_words
from isla_voice.simulator.voices import utter
from isla_voice.sound.loudness import decibels
from isla_voice.sound.samples import HEARING_RATE, SPEAKING_RATE
from tests.support.matching import best_match
from tests.support.program import WITH_NO_NETWORK
from tests.support.rig import Program, Rig, wait_for
from tests.support.voyages import MOST_REPEATS_A_VOYAGE, as_sentence, shipmate

pytestmark = [pytest.mark.slow, pytest.mark.real_time]

QUICK = ("--seed", "1", "--level", "easy", "--narration", "brief", "--speed", "3")
SECRET = (*QUICK, "--crew", "2", "--spyglass", "secret", "--spyglass-device", "pearl")
PACK = load_pack()


@pytest.fixture
def rig():
    with Rig() as rig:
        yield rig


def loud(blocks):
    return any(decibels(samples) > -40 for _, samples in blocks)


class NotingCrew(Crew):
    """For each thing, it notes every line that names it, and when that began."""

    def __init__(self, speak):
        super().__init__(PACK, speak, on_sight=partial(first_words, PACK, "secret"))
        self.lines = defaultdict(list)
        self.decided = {}
        self._seen = []

    def notice(self, event, now):
        super().notice(event, now)
        match event:
            case {"event": "token", "element": element}:
                self._seen.append(PACK.things[element].name)
            case {"event": "heard", "intent": "keep" | "discard"}:
                self.decided[self._seen[-1]] = now
            case {"event": "said", "text": text}:
                for name, sentence in product(self._seen, sentences(text)):
                    if name in sentence.lower():
                        self.lines[name].append((sentence, event.get("audience"), now))


def recorded(tap, start=0, end=np.inf):
    return np.concatenate([samples for time, samples in tap if start <= time < end])


def test_a_crew_wins_a_secret_voyage_by_voice_and_no_connection_is_opened(rig):
    rig.echo()
    rig.connect_earbud()
    room, ear = rig.tap("speaker"), rig.tap("earbud")
    # The seed gives one battle and four things. The system's voice says a line the same each time.
    short = ("--seed", "23", "--voice", "system")
    game = Program(rig, "play", *SECRET, *short, launcher=("-c", WITH_NO_NETWORK))
    root, connections = psutil.Process(game.process.pid), []

    def speak(text, speaker):
        for process in (root, *root.children(recursive=True)):  # Native code raises no audit event.
            with suppress(psutil.NoSuchProcess):
                connections.extend(process.net_connections("inet"))
        return rig.say(utter(shipmate(), as_sentence(text), speaker))

    crew = NotingCrew(speak)
    game.sail(crew)
    assert (crew.results, crew.mistaken, connections) == (["won"], [], []), game.screen
    assert crew.repeats <= MOST_REPEATS_A_VOYAGE, game.screen
    game.type("quit")
    assert game.process.wait(60) == 0

    assert len(crew.decided) >= 3
    with closing(voice_for(Settings(voice="system"), "en")) as voice:

        def holds(recording, sentence):
            sound = soxr.resample(voice.render(sentence, 3), SPEAKING_RATE, HEARING_RATE)
            return best_match(sound, recording) > 0.7

        for name, decided in crew.decided.items():
            (secret, audience, told), *later = crew.lines[name]
            reveal, _, revealed = next(line for line in later if not line[1])
            assert (audience, told < decided <= revealed) == ("holder", True)
            assert secret not in game.screen
            assert holds(recorded(ear, told - 2, decided), secret)
            before, after = recorded(room, told - 2, decided), recorded(room, decided, revealed + 5)
            assert not holds(before, secret)
            assert (holds(before, reveal), holds(after, reveal)) == (False, True), game.screen


def test_the_earbud_can_be_missing_come_go_and_come_back(rig):
    game = Program(rig, "play", *SECRET, "--voice", "system")
    assert "earbud called pearl" in game.until("said")["text"]
    disconnect = rig.connect_earbud()
    wait_for(lambda: rig.is_playing("earbud"), "the game to find it")
    game.type("ready")
    secret = game.until("said", audience="holder")
    disconnect()
    game.until("said", text=word(PACK, "earbud_missing"))
    game.until("said", text=word(PACK, "private_channel_lost"))
    rig.connect_earbud()
    ear = rig.tap("earbud")
    game.until(**secret)
    wait_for(lambda: loud(ear), "the secret")


def test_the_voyage_outlives_its_microphone_its_speaker_and_the_sound_server(rig):
    game = Program(rig, "play", *QUICK, "--voice", "system", "--output-device", "GALL")
    game.until("prompt", kind="ready")
    game.type("ready")
    first_card = game.until("card")

    rig.stop()
    game.until("prompt", kind="paused")
    rig.start(rate=16_000)
    game.until("prompt", kind="ready")
    game.type("ready")
    assert game.until("card") != first_card  # Nobody heard the end of that list.
    game.until("prompt", kind="call")

    for device in ("mic", "speaker"):
        rig.unplug(device)
        game.until("prompt", kind="paused")
        rig.plug(device)
        game.until("prompt", kind="call")

    speaker = rig.tap("speaker")
    question = utter(shipmate(), "where are we", 0)
    assert game.answer_to(lambda: rig.say(question)) == "status"
    wait_for(lambda: loud(speaker), "the answer")


def test_without_its_microphone_the_game_says_so_and_goes_on_by_keys(rig):
    game = Program(rig, "play", *QUICK, "--voice", "system", "--input-device", "Crow's nest")
    names = "galley, seashell, default"
    game.until("said", text=word(PACK, "microphone_unknown", name="Crow's nest", names=names))
    game.type("")  # Enter alone gives the obvious answer.
    game.until("prompt", kind="call")


def test_ctrl_c_stops_everything_cleanly(rig):
    speaker = rig.tap("speaker")
    game = Program(rig, "play", *QUICK, launcher=("-c", WITH_NO_NETWORK))  # This time with Piper.
    game.until("said")
    wait_for(lambda: loud(speaker), "a sound")
    children = psutil.Process(game.process.pid).children(recursive=True)
    game.process.send_signal(signal.SIGINT)
    assert game.process.wait(60) == 0
    assert "Traceback" not in game.screen
    assert children
    assert psutil.wait_procs(children, 30)[1] == []


def test_a_fault_at_launch_is_spoken(rig):
    speaker = rig.tap("speaker")
    game = Program(rig, "play", "--level", "impossible")
    wait_for(lambda: loud(speaker), "the complaint")
    assert "--level" in game.screen


def test_with_no_sound_device_play_goes_on_typed(rig):
    rig.stop()
    game = Program(rig, "play", *QUICK)
    game.until("prompt", kind="ready")
    assert word(PACK, "speaker_missing") in game.screen
    assert "isla demo" in game.screen
