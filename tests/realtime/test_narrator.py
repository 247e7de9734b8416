import numpy as np
import pytest
import soundfile

from isla_voice.messages import Gap, Mark, Say, Signal, Sound
from isla_voice.realtime import speech_cache
from isla_voice.realtime.ports import Engines
from isla_voice.realtime.worker import Worker
from isla_voice.simulator.room import Conditions
from isla_voice.sound.loudness import SPEECH_RMS, active_rms
from isla_voice.sound.samples import SPEAKING_RATE
from tests.support.stage import (
    HUSH,
    Hum,
    ScriptedGame,
    Uncomprehending,
    equipment,
    reply,
    run,
    run_until,
    staged,
)

LIST = reply(Say("a volcano"), Gap(0.5), Mark(Signal.LIST_READ))


def test_a_mark_comes_back_only_once_the_speaker_has_played_all_before_it():
    game = ScriptedGame(LIST)
    with staged(game, conditions=Conditions(delay=0.3)) as room:
        when = run_until(room, lambda: Signal.LIST_READ in game.taken)
    assert when == pytest.approx(1 + 0.5 + 0.3, abs=0.05)


@pytest.mark.parametrize("cut_at", [0.4, 1.6])
def test_a_mark_that_was_cut_off_never_comes_back(cut_at):
    game = ScriptedGame(LIST, {"pause": reply(Say("paused"))})
    with staged(game, conditions=Conditions(delay=0.3)) as room:
        run(room, cut_at)
        game.keys.append("pause")
        run(room, 2)
    assert game.said[-1] == "paused"
    assert Signal.LIST_READ not in game.taken


def test_each_caption_appears_as_its_cue_starts():
    cues = Say("one two"), Sound("splash", "a splash"), Say("three")
    game = ScriptedGame(reply(*cues))
    with staged(game) as room:
        assert run_until(room, lambda: len(game.shown) == 2) == pytest.approx(1, abs=0.05)
        assert game.waits == 0
        run_until(room, lambda: game.waits)
    assert tuple(game.shown) == cues


def test_a_long_line_is_rendered_by_sentences_and_a_cut_spares_the_rest():
    voice = Hum()
    game = ScriptedGame(reply(Say("Ahoy there! ¿Qué tal? It is 2.5 miles.")), {"skip": HUSH})
    with staged(game, equipment(voice, renders_ahead=False)) as room:
        run(room, 1.5)
        game.keys.append("skip")
        run(room, 2)
    assert [text for text, _ in voice.rendered] == ["Ahoy there!", "¿Qué tal?"]


def test_a_foreseen_answer_is_rendered_once_before_it_is_due():
    voice = Hum()
    game = ScriptedGame(reply(Say("well?")), {"keep": reply(Say("kept"))})
    game.ahead = [Say("kept"), Say("thrown back")]
    with staged(game, equipment(voice)) as room:
        run(room, 1)
        assert [text for text, _ in voice.rendered] == ["well?", "kept", "thrown back"]
        game.keys.append("keep")
        run(room, 1)
    assert (game.said[-1], len(voice.rendered)) == ("kept", 3)


def test_old_lines_are_forgotten(monkeypatch):
    monkeypatch.setattr(speech_cache, "MOST_KEPT", SPEAKING_RATE)
    voice = Hum()
    game = ScriptedGame(reply(*map(Say, ("a", "b", "a", "c", "d", "a"))))
    with staged(game, equipment(voice, renders_ahead=False)) as room:
        run_until(room, lambda: game.waits)
    assert [text for text, _ in voice.rendered] == ["a", "b", "c", "d", "a"]


def test_a_new_speed_and_voice_apply_to_the_very_next_reply():
    voices = {"": Hum(), "system": Hum()}
    engines = Engines(lambda wish, _: voices[wish.voice], lambda *_: Uncomprehending(), Worker)
    game = ScriptedGame(reply(Say("ahoy")), {"change": reply(Say("ahoy", pace=0.5))})
    with staged(game, engines) as room:
        run(room, 1)
        game.settings = game.settings.but(voice="system", speed=3)
        game.keys.append("change")
        run(room, 1)
        assert voices[""].closed
    assert voices["system"].rendered == [("ahoy", 1.5)]


def test_a_familys_recording_replaces_the_voice_at_the_same_loudness(tmp_path):
    faint = 0.01 * np.sin(np.arange(44_100) / 9)
    soundfile.write(tmp_path / "gran.wav", np.column_stack((faint, faint)), 44_100)
    voice, game = Hum(), ScriptedGame(reply(Say("Once.", recording=tmp_path / "gran.wav")))
    with staged(game, equipment(voice)) as room:
        played = run(room, 1.5)
    assert (voice.rendered, game.said, game.waits) == ([], ["Once."], 1)
    assert active_rms(played) == pytest.approx(SPEECH_RMS, rel=0.05)


def test_a_damaged_recording_or_a_missing_sound_leaves_the_words(tmp_path):
    (tmp_path / "gran.wav").write_text("not a recording")
    cues = Sound("unicorn"), Say("Once.", recording=tmp_path / "gran.wav")
    voice, game = Hum(), ScriptedGame(reply(*cues))
    with staged(game, equipment(voice)) as room:
        run_until(room, lambda: game.waits)
    assert voice.rendered == [("Once.", 1)]


@pytest.mark.parametrize("effects", [0, 7])
def test_a_screen_reader_gets_the_words_and_no_voice_is_opened(effects):
    cues = Say("ahoy"), Sound("splash", "a splash")
    game = ScriptedGame(reply(*cues), screen_reader=True, effects=effects)
    engines = Engines(lambda *_: pytest.fail("opened"), lambda *_: Uncomprehending(), Worker)
    with staged(game, engines) as room:
        played = run(room, 2)
    assert (tuple(game.shown), game.waits, played.any()) == (cues, 1, bool(effects))
