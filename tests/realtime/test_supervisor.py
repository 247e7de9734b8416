import threading

import pytest

from isla_voice import shipped
from isla_voice.engines import listening
from isla_voice.faults import Fault
from isla_voice.language.wording import describe, word
from isla_voice.messages import Mark, Say, Signal
from isla_voice.realtime.ports import Engines
from isla_voice.realtime.supervisor import Supervisor
from isla_voice.realtime.worker import BackgroundWorker, Worker
from tests.support.stage import Hum, ScriptedGame, Uncomprehending, reply, run, run_until, staged
from tests.support.talkers import Talker

DAMAGED = Fault("model_damaged", name="parrot")


class Hung:
    def __init__(self):
        self.called, self.released = threading.Event(), threading.Event()

    def render(self, *_):
        self.called.set()
        self.released.wait()

    async def recognise(self, *arguments):
        return self.render(*arguments)

    def close(self):
        pass


@pytest.fixture
def hung():
    engine = Hung()
    yield engine
    engine.released.set()


def opener(*engines):
    """Gives each engine in turn, and the last for ever. An exception is raised instead."""
    waiting = list(engines)

    def open_next(*_):
        engine = waiting.pop(0) if len(waiting) > 1 else waiting[0]
        if isinstance(engine, Exception):
            raise engine
        return engine

    return open_next


@pytest.mark.slow
def test_a_hung_voice_is_replaced_and_the_line_is_still_said(hung):
    game, fresh = ScriptedGame(reply(Say("ahoy"), Mark(Signal.LIST_READ))), Hum()
    engines = Engines(
        opener(hung, fresh), opener(Uncomprehending()), BackgroundWorker, patience=0.5
    )
    with staged(game, engines) as room:
        run_until(room, lambda: Signal.LIST_READ in game.taken, most=5000)
    assert hung.called.is_set()
    assert fresh.rendered == [("ahoy", 1)]


@pytest.mark.slow
@pytest.mark.parametrize("trouble", ["hangs", "raises"])
def test_a_recogniser_that_stops_working_is_replaced(hung, trouble):
    broken = hung if trouble == "hangs" else object()
    game, remark = ScriptedGame(reply()), Talker("en-us+f3").say("Where has the map gone?")
    engines = Engines(
        opener(Hum()), opener(broken, Uncomprehending()), BackgroundWorker, patience=0.5
    )
    with staged(game, engines) as room:
        while Signal.TALK not in game.taken:
            assert room.now < 5000
            run(room, room.say(remark) + 2)
    assert word(game.pack, "recogniser_failed") not in game.said


@pytest.mark.parametrize("part", ["NETWORK", "LABELS", "LEXICON"])
def test_a_damaged_network_is_told_of_and_the_game_goes_on(part, tmp_path, monkeypatch):
    whole = getattr(shipped, part).read_bytes()
    # An archive is read from its end, so there the damage is in the middle.
    kept = whole[:1000] + bytes(1000) + whole[2000:] if part == "LEXICON" else whole[:1000]
    (damaged := tmp_path / "listener").write_bytes(kept)
    monkeypatch.setattr(shipped, part, damaged)
    monkeypatch.setattr(listening, "open_network", listening.open_network.__wrapped__)
    game = ScriptedGame(reply(Say("ahoy")))
    with staged(game) as room:
        run_until(room, lambda: "ahoy" in game.said and game.waits)
    assert game.said.count(word(game.pack, "listener_damaged")) == 1


def test_a_damaged_voice_is_reported_through_the_systems_own():
    system = Hum()

    def open_voice(settings, language):
        return opener(system if settings.voice == "system" else DAMAGED)()

    game = ScriptedGame(reply(Say("ahoy")))
    with staged(game, Engines(open_voice, opener(Uncomprehending()), Worker)) as room:
        run_until(room, lambda: game.waits)
    assert game.said == ["ahoy", describe(game.pack, DAMAGED)]
    assert " ".join(text for text, _ in system.rendered) == " ".join(game.said)


def test_a_recogniser_that_stands_in_for_another_says_so_once():
    game, notices = ScriptedGame(reply()), []
    engines = Engines(opener(Hum()), opener(Uncomprehending()), Worker, notices)
    with staged(game, engines) as room:
        notices += [Fault("vosk_replaced", name="parrot")] * 2
        run(room, 1)
    assert game.said == [describe(game.pack, notices[0])]


def test_with_no_voice_at_all_play_goes_on_in_captions():
    game = ScriptedGame(reply(Say("ahoy")))
    with staged(game, Engines(opener(OSError()), opener(Uncomprehending()), Worker)) as room:
        run(room, 1)
    assert sorted(game.said) == sorted(["ahoy", word(game.pack, "voice_failed")])
    assert game.waits == 1


def test_a_missing_recogniser_is_told_once_and_keys_still_work():
    game = ScriptedGame(reply(), {"keep": reply(Say("kept"))})
    with staged(game, Engines(opener(Hum()), opener(DAMAGED), Worker)) as room:
        run(room, 10)
        game.keys.append("keep")
        run(room, 2)
    assert game.said == [describe(game.pack, DAMAGED), "kept"]


@pytest.mark.parametrize(("rest", "mended"), [(-1, True), (3600, False)])
def test_an_engine_that_kept_failing_is_tried_again_after_a_rest(rest, mended):
    room = Supervisor(Engines(None, None, Worker, rest=rest), [opener(DAMAGED, "mended")], DAMAGED)
    assert (room.engine(), room.given_up) == (None, True)
    assert ("mended" in [room.engine() for _ in range(3)]) == mended


def test_a_hung_engine_is_left_behind_at_closing(hung):
    supervisor = Supervisor(Engines(None, None, BackgroundWorker), [opener(hung)], DAMAGED)
    job = supervisor.worker.submit(hung.render)
    assert hung.called.wait(60)
    supervisor.close()
    assert job.running()


def test_a_job_that_was_frozen_with_the_game_has_not_hung(monkeypatch):
    now = [0.0]
    monkeypatch.setattr("time.monotonic", lambda: now[0])
    monkeypatch.setattr(Worker, "busy_for", property(lambda _: now[0]))
    supervisor = Supervisor(Engines(None, None, Worker), [opener("engine")], DAMAGED)
    found = []
    for now[0] in range(60, 90):
        found.append(supervisor.engine())
    assert found == ["engine"] * 21 + [None] * 9
