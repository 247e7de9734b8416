"""Opens a voice and a recogniser, importing only their engines, and fetches their models."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from isla_voice.faults import Fault, Misuse
from isla_voice.intents import Intent
from isla_voice.language.wording import word
from isla_voice.packs.loading import best_pack
from isla_voice.settings import SYSTEM_VOICE, Settings
from isla_voice.storage.folders import cache_folder
from isla_voice.storage.models import Installed, Kind, ModelStore

if TYPE_CHECKING:  # Typed play starts sooner without numpy.
    from isla_voice.ports.speech import Recogniser, Voice

_SECONDS_BETWEEN_REPORTS = 8.0
_QUICK_TRY = {"timeout": 3.0, "pauses": ()}  # For a server that has failed a launch before.
_VOICE_KINDS: tuple[Kind, ...] = ("piper", "kokoro")
_ESSENTIAL = (
    *(Intent.WAKE, Intent.YES, Intent.NO, Intent.READY, Intent.ISLAND_IN_SIGHT),
    *(Intent.UNDER_ATTACK, Intent.KEEP, Intent.DISCARD, Intent.FIRE, Intent.LAND),
)

Tell = Callable[..., None]  # Takes a line's id, and its details by name.
Notify = Callable[[Fault], None]  # Told why an engine is not the usual one. The game plays on.


def _ignore(_: object) -> None: ...


def voice_names(language: str) -> tuple[str, ...]:
    """What `Settings.voice` can be in a language, the default first. That is never Kokoro."""
    store = ModelStore.default()
    piper, kokoro = ([m.name for m in store.find(kind, language)] for kind in _VOICE_KINDS)
    return (*piper, SYSTEM_VOICE, *kokoro)


def voice_for(settings: Settings, language: str, notify: Notify | None = None) -> Voice:
    """The chosen voice if it speaks the language, or else the language's default.

    `notify` is for people who are waiting to hear it: Kokoro then gives way if it cannot keep up.
    """
    names = voice_names(language)
    name = next((name for name in names if name.lower() == settings.voice.lower()), names[0])
    store = ModelStore.default()
    if not (model := next((it for it in store.installed() if it.name == name), None)):
        from isla_voice.engines.tts.system_voice import SystemVoice

        return SystemVoice(language)
    if model.kind == "piper":
        from isla_voice.engines.tts.piper import PiperVoice

        return PiperVoice(model.path)
    try:
        return _open_kokoro(store, model, language, timed=bool(notify))
    except Fault as fault:
        if not notify:
            raise
        notify(fault)
        return voice_for(settings.but(voice=""), language)


def recogniser_for(settings: Settings, language: str, notify: Notify = _ignore) -> Recogniser:
    """With `auto`, Whisper stands in for a Vosk that is damaged or lacks a taught word."""
    store = ModelStore.default()
    if settings.recogniser != "auto":
        return _open_recogniser(store, settings.recogniser, language)
    if not (name := store.vosk_name(language)):
        return _open_recogniser(store, "whisper", language)
    spare = model_needed_to_hear(settings.but(recogniser="whisper"), language)
    try:
        vosk = _open_recogniser(store, "vosk", language)
    except Fault as fault:
        if spare:
            raise Fault("vosk_unusable", name=name, spare=spare) from fault
        notice = Fault("vosk_replaced", name=name)
    else:
        if not (unknown := vosk.unknown_words(_needed_phrases(settings, language))):
            return vosk
        if spare:
            notify(Fault("vosk_lacks_word", word=unknown[0], spare=spare))
            return vosk
        notice = Fault("vosk_replaced_for_word", word=unknown[0])
    whisper = _open_recogniser(store, "whisper", language)
    notify(notice)
    return whisper


def model_needed_to_hear(settings: Settings, language: str) -> str | None:
    """The model to fetch before the chosen recogniser can hear a language. It loads nothing."""
    store = ModelStore.default()
    kind = _recogniser_kind(store, settings, language)
    if store.find(kind, language):
        return None
    listing = store.recommended(kind, language)
    return listing.name if listing else f"vosk-model-small-{language}"  # As its maker would.


def fetch_defaults(language: str, announce: Callable[[str], None], settings: Settings) -> None:
    """Fetch what a game lacks, telling `announce` in plain sentences. Silent if it lacks nothing.

    A recogniser that cannot be had is a fault. A voice can wait, since the system has one.
    """
    store = ModelStore.default()

    def tell(line: str, /, **details: object) -> None:
        announce(word(best_pack([language]), line, **details))

    vosk = store.recommended("vosk", language)
    wanted = vosk and settings.recogniser != "whisper" and not store.path(vosk.name)
    if vosk and wanted and store.dropped_zip(vosk.name):
        try:
            store.get(vosk.name, _ignore)  # Unpacking is too quick to announce.
        except Fault as fault:
            if model_needed_to_hear(settings, language):
                raise
            tell(fault.line, **fault.details)
    kind = _recogniser_kind(store, settings, language)
    if not store.find(kind, language) and (recogniser := store.recommended(kind, language)):
        fetch(store, recogniser.name, tell)
    if settings.voice.lower() != SYSTEM_VOICE:
        _fetch_voice(store, settings.voice, language, tell)


def fetch(store: ModelStore, name: str, tell: Tell, quietly: bool = False) -> None:
    """Fetch one model, reporting in whole lines that can be spoken and are never redrawn.

    `quietly` gives up sooner, and says nothing until the model starts to arrive.
    """
    if not (listing := store.catalogue.get(name)):
        raise Misuse("model_unknown", name=name)
    what = "fetching_voice" if listing.kind in _VOICE_KINDS else "fetching_recogniser"
    reported: float | None = None

    def report(share: float) -> None:
        nonlocal reported
        if reported is None:
            tell(what, megabytes=listing.megabytes)
        elif time.monotonic() - reported >= _SECONDS_BETWEEN_REPORTS:
            tell("fetching_progress", percent=int(100 * share))
        else:
            return
        reported = time.monotonic()

    if not quietly:
        report(0)
    options: dict[str, Any] = {**_QUICK_TRY} if quietly else {}
    if listing.kind == "whisper":
        from isla_voice.engines.asr.whisper_convert import convert

        options["convert"] = convert
    store.get(name, report, **options)


def _open_kokoro(store: ModelStore, model: Installed, language: str, timed: bool) -> Voice:
    from isla_voice.engines.tts.kokoro import KokoroVoice
    from isla_voice.engines.tts.slow_voice import CachedVoice, TimedVoice

    note = f"{model.name}-too-slow"

    def too_slow() -> Fault:
        store.give_up_on(note)  # So that a slow machine does not time it at every launch.
        return Fault("voice_too_slow", name=model.name)

    if timed and store.has_given_up_on(note):
        raise Fault("voice_too_slow", name=model.name)
    voice: Voice = KokoroVoice(model.path, language)
    if timed:
        voice = TimedVoice(voice, too_slow)
        voice.try_out(word(best_pack([language]), "voice_trial"))
    return CachedVoice(voice, f"{model.name} {language}", cache_folder() / "speech")


def _open_recogniser(store: ModelStore, kind: Kind, language: str) -> Recogniser:
    models = store.find(kind, language)
    if not models:
        if listing := store.recommended(kind, language):
            raise Fault("model_missing", name=listing.name)
        raise Fault("vosk_model_unlisted", language=language, folder=store.folders[0])
    if kind == "whisper":
        from isla_voice.engines.asr.whisper import WhisperRecogniser

        return WhisperRecogniser(models[0].path, language)
    if store.is_damaged(models[0].name):  # Kaldi trusts its files, and some damage crashes it.
        raise Fault("model_damaged", name=models[0].name)
    from isla_voice.engines.asr.vosk import VoskRecogniser

    return VoskRecogniser(models[0].path)


def _needed_phrases(settings: Settings, language: str) -> list[str]:
    """The family's own, and those that the game teaches for getting through a voyage."""
    own = [phrase for phrases in settings.words.values() for phrase in phrases]
    known = best_pack([language]).phrases
    taught = [phrases[0] for command, phrases in known.items() if command.intent in _ESSENTIAL]
    return [*own, settings.wake_phrase, *taught]


def _recogniser_kind(store: ModelStore, settings: Settings, language: str) -> Kind:
    if settings.recogniser != "auto":
        return settings.recogniser
    return "vosk" if store.find("vosk", language) else "whisper"


def _fetch_voice(store: ModelStore, chosen: str, language: str, tell: Tell) -> None:
    voices = {model.name.lower() for model in store.installed() if model.kind in _VOICE_KINDS}
    if chosen and chosen.lower() not in voices:
        tell("voice_not_installed", name=chosen)
    listing = store.recommended("piper", language)
    if not listing or store.find("piper", language) or store.has_given_up_on(listing.name):
        return
    retrying = store.has_failed(listing.name)
    try:
        fetch(store, listing.name, tell, quietly=retrying)
    except Fault as fault:
        if retrying:
            store.give_up_on(listing.name)  # Until tomorrow.
        else:
            store.give_up_on(listing.name, seconds=0)
            tell(fault.line, **fault.details)
            tell("voice_unreachable", name=listing.name)
