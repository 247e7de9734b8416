"""Voice play: the speech loop on a real speaker and microphone."""

from collections.abc import Callable
from contextlib import closing, nullcontext, suppress
from functools import partial

from isla_voice.engines import factory
from isla_voice.engines.sound_card import Earbud, Microphone, NoSoundDevice, Speaker
from isla_voice.faults import Fault
from isla_voice.language.wording import describe
from isla_voice.messages import Gap
from isla_voice.realtime.audio_driver import AudioDriver, play_and_record
from isla_voice.realtime.clips import effect
from isla_voice.realtime.clock import in_ticks
from isla_voice.realtime.loop import Loop
from isla_voice.realtime.ports import Conversation, Engines, Keys, Screen
from isla_voice.realtime.worker import BackgroundWorker
from isla_voice.settings import SYSTEM_VOICE, Settings, gain

__all__ = ["NoSoundDevice", "play_aloud", "require_sound", "run", "say_fault"]


def require_sound(settings: Settings) -> None:
    """Raise NoSoundDevice unless a speaker can be opened. Play goes on without a microphone."""
    with Speaker(settings.output_device) as speaker:
        speaker.require(settings.traits.speaker_patience)


def play_aloud(
    table: Conversation,
    screen: Screen,
    tell: Callable[[str], None],
    keys: Keys | None = None,
    peeks: bool = False,
) -> None:
    """Play until the game closes. NoSoundDevice is raised before anything else has happened."""
    settings, language = table.settings, table.pack.language
    with Speaker(settings.output_device) as speaker:
        speaker.require(settings.traits.speaker_patience)
        speaker.write(*in_ticks(effect(table.pack, "wake") * gain(settings.effects)))

        def announce(text: str) -> None:
            tell(text)
            _say_plainly(speaker, text, language, settings)

        try:
            factory.fetch_defaults(language, announce, settings)
        except Fault as fault:
            if not (settings.switch or settings.screen_reader):
                raise
            announce(describe(table.pack, fault))  # These players can do without being heard.
        run(table, screen, keys, speaker, peeks)


def run(
    game: Conversation, screen: Screen, keys: Keys | None, speaker: Speaker, peeks: bool = False
) -> None:
    """Run the loop until the game closes, whether or not the devices are there yet."""
    notices: list[Fault] = []
    voice = partial(factory.voice_for, notify=notices.append)
    recogniser = partial(factory.recogniser_for, notify=notices.append)
    engines = Engines(voice, recogniser, BackgroundWorker, notices)
    name = game.settings.spyglass_device
    with (
        Microphone(game.settings.input_device) as microphone,
        Earbud(name, speaker) if name else nullcontext() as earbud,
        closing(Loop(game, engines, screen, keys, _opens(earbud), peeks and not name)) as loop,
    ):
        lead_in = [Gap(seconds)] if (seconds := game.settings.traits.lead_in) else []
        AudioDriver(loop, speaker, microphone, earbud).run(*lead_in)


def _opens(earbud: Earbud | None) -> bool:
    """The first question depends on it, so it is waited for."""
    with suppress(NoSoundDevice):
        return bool(earbud and earbud.require())
    return False


def say_fault(text: str, language: str, settings: Settings) -> None:
    """Speak through the system's voice. With no voice or speaker, the printed text must do."""
    with suppress(NoSoundDevice), Speaker(settings.output_device) as speaker:
        speaker.require()
        _say_plainly(speaker, text, language, settings)


def _say_plainly(speaker: Speaker, text: str, language: str, settings: Settings) -> None:
    if settings.screen_reader:
        return
    for voice_name in (SYSTEM_VOICE, settings.voice):
        choice = settings.but(voice=voice_name)
        with suppress(Fault), closing(factory.voice_for(choice, language)) as voice:
            play_and_record(speaker, voice.render(text, settings.speed) * gain(settings.volume))
            return
