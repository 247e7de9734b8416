"""The check itself, step by step. Everything that it prints, it also says."""

import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from dataclasses import replace

import numpy as np

from isla_voice.engines import factory
from isla_voice.engines.listening import open_listener
from isla_voice.engines.sound_card import Earbud, Microphone, Speaker
from isla_voice.faults import Fault
from isla_voice.frontends.check.findings import Findings, measure
from isla_voice.hearing.listener import prompt_for
from isla_voice.intents import Intent
from isla_voice.language.pack import Pack
from isla_voice.language.phrasebook import Phrasebook
from isla_voice.language.wording import describe, word
from isla_voice.messages import Command
from isla_voice.ports.speech import Voice
from isla_voice.realtime.audio_driver import play_and_record
from isla_voice.realtime.clips import effect
from isla_voice.realtime.clock import silence
from isla_voice.settings import SYSTEM_VOICE, Settings, gain
from isla_voice.sound.samples import Samples
from isla_voice.storage.models import ModelStore

_CALL = Command(Intent.ISLAND_IN_SIGHT)
_FADING, _QUIET, _CALLING = 0.7, 1.5, 4.0  # Seconds.
_EARBUD_WAKING = 2.0
_SLOW_RECOGNISER = 1.5


class SoundCheck:
    def __init__(self, pack: Pack, settings: Settings, tell: Callable[[str], None]) -> None:
        self.passed = True
        self.facts: dict[str, object] = {}  # For a bug report. None of it is anybody's words.
        self._pack = pack
        self._settings = settings
        self._tell = tell
        self._voice: Voice | None = None
        self._speaker: Speaker | None = None

    def run(self, errors: Iterable[Fault]) -> None:
        with ExitStack() as parts:
            try:
                self._try_speaker(parts.enter_context(Speaker(self._settings.output_device)))
            except Fault as fault:
                self._fail(fault)
            self._try_voice(parts)
            for error in errors:  # Now that they can be spoken. The game plays in spite of them.
                self._speak(describe(self._pack, error))
            try:
                self._try_earbud()
            except Fault as fault:
                self._fail(fault)
            call = None
            try:
                call = self._try_room(parts.enter_context(Microphone(self._settings.input_device)))
            except Fault as fault:
                self._fail(fault)
            self._try_recognisers(call)
            self._say("check_passed" if self.passed else "check_failed")

    def _try_speaker(self, speaker: Speaker) -> None:
        self.facts["speaker"] = facts = speaker.require()
        self._tell(word(self._pack, "check_speaker", name=facts.name, rate=facts.rate))
        play_and_record(speaker, effect(self._pack, "wake") * gain(self._settings.volume))
        self._speaker = speaker

    def _try_voice(self, parts: ExitStack) -> None:
        faults: list[Fault] = []
        for name in dict.fromkeys((self._settings.voice, SYSTEM_VOICE)):
            choice = self._settings.but(voice=name)
            try:
                voice = factory.voice_for(choice, self._pack.language, faults.append)
                parts.callback(voice.close)
                voice.render(self._pack.phrases[_CALL][0])
            except Fault as fault:
                faults.append(fault)
            else:
                self._voice, self.facts["voice"] = voice, type(voice).__name__
                break
        for found in {fault.line: fault for fault in faults}.values():
            self._fail(found)
        if self._voice and self._speaker:
            self._say("check_voice")

    def _try_earbud(self) -> None:
        if not (self._settings.spyglass_device and self._speaker):
            return
        with Earbud(self._settings.spyglass_device, self._speaker) as earbud:
            facts = earbud.require()
            self.facts["earbud"] = replace(facts, name="")  # It is often named for its owner.
            self._say("check_earbud", name=facts.name)
            line = self._render(word(self._pack, "check_in_earbud"))
            play_and_record(earbud, np.concatenate((silence(_EARBUD_WAKING), line)))
        self._say("check_earbud_done")

    def _try_room(self, microphone: Microphone) -> Samples | None:
        """Measure the room, and return the call if one was made."""
        self.facts["microphone"] = facts = microphone.require()
        self._tell(word(self._pack, "check_microphone", name=facts.name, rate=facts.rate))
        if not (speaker := self._speaker):
            return None
        self._tell(request := word(self._pack, "check_keep_quiet"))
        line = np.concatenate((self._render(request), silence(_FADING)))
        during = play_and_record(speaker, line, microphone)
        quiet = play_and_record(speaker, silence(_QUIET), microphone)
        self._say("check_call_now", phrase=self._pack.phrases[_CALL][0])
        play_and_record(
            speaker, np.concatenate((silence(_FADING), effect(self._pack, "listening")))
        )
        call = play_and_record(speaker, silence(_CALLING), microphone)
        self.facts["room"] = findings = measure(line, during, quiet, call)
        self._advise(findings)
        return call if findings.spoken else None

    def _advise(self, findings: Findings) -> None:
        if findings.spoken:
            lead = round(findings.voice - findings.noise)
            self._say("check_levels", level=-round(findings.voice), lead=lead)
            if echo := findings.echo:
                self._say("check_echo", milliseconds=round(echo.delay * 100) * 10)
            else:
                self._say("check_no_echo")
        self.passed &= findings.spoken
        for line in findings.advice():
            self._say(line)

    def _try_recognisers(self, call: Samples | None) -> None:
        store, language = ModelStore.default(), self._pack.language
        installed = [kind for kind in ("vosk", "whisper") if store.find(kind, language)]
        notices: list[Fault] = []
        with suppress(Fault):  # Each recogniser's own fault is told below.
            if store.vosk_name(language):
                factory.recogniser_for(self._settings, language, notices.append)
        for notice in notices:
            self._speak(describe(self._pack, notice))
        understood = [kind for kind in installed or ["auto"] if self._understands(kind, call)]
        if call is None or not installed:
            return
        usual = installed[-1] if notices else installed[0]
        chosen = usual if self._settings.recogniser == "auto" else self._settings.recogniser
        if not understood:
            self._fail(Fault("check_none_understood"))
        elif chosen not in understood:
            self._fail(Fault("check_switch_recogniser", name=understood[0]))

    def _understands(self, kind: str, call: Samples | None) -> bool:
        choice = self._settings.but(recogniser=kind)
        try:
            recogniser = factory.recogniser_for(choice, self._pack.language)
        except Fault as fault:
            self._fail(fault)
            return False
        name = kind.capitalize()
        if call is None:
            self._say("check_recogniser_loads", name=name)
            return False
        listener = open_listener(recogniser, Phrasebook.of(self._pack, self._settings.words))
        listener.expect(prompt_for((Intent.ISLAND_IN_SIGHT, Intent.UNDER_ATTACK)))
        began = time.perf_counter()
        understood = _CALL in listener.feed(call) + listener.flush()
        seconds = time.perf_counter() - began
        self.facts[f"call heard by {kind}"] = f"{understood}, in {seconds:.2f} s"
        self._say("check_understood" if understood else "check_misunderstood", name=name)
        if seconds > _SLOW_RECOGNISER:
            self._say("check_recogniser_slow")
        return understood

    def _fail(self, fault: Fault) -> None:
        self.passed = False
        self._speak(describe(self._pack, fault))

    def _say(self, line: str, **details: object) -> None:
        self._speak(word(self._pack, line, **details))

    def _speak(self, text: str) -> None:
        self._tell(text)
        if self._speaker and not self._settings.screen_reader:
            with suppress(Fault):  # It is on the screen, and the next step meets the same fault.
                play_and_record(self._speaker, self._render(text))

    def _render(self, text: str) -> Samples:
        if not self._voice:
            return silence(0)
        return self._voice.render(text, self._settings.speed) * gain(self._settings.volume)
