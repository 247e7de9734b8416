"""Settings that are changed by voice, and remembered."""

from isla_voice.dialogue.state import RUNS, Venue
from isla_voice.dialogue.turn import Turn
from isla_voice.messages import Command
from isla_voice.rules.components import Level
from isla_voice.settings import FASTEST, SLOWEST, Settings

_VOLUMES = (1, 3, 5, 7, 9, 10)
_NOTCHES: dict[str, tuple[float, ...]] = {
    "speed": (SLOWEST, 0.85, 1.0, 1.2, 1.5, 2.0, 2.5, FASTEST),
    "volume": _VOLUMES,
    "effects": (0, *_VOLUMES),
}
# "Back to normal" leaves alone what was typed, and what a player needs in order to play at all.
SET_BY_VOICE = (
    *("speed", "volume", "effects", "voice", "narration", "reading", "clap"),
    *("level", "variant", "spyglass", "pace", "shares"),
)


def turn_knob(turn: Turn, command: Command) -> None:
    if _is_up_to_the_satellite(turn):
        return
    notches, now = _NOTCHES[command.intent], getattr(turn.state.settings, command.intent)
    if command.slot == "up":
        notch = min((notch for notch in notches if notch > now), default=None)
    else:
        notch = max((notch for notch in notches if notch < now), default=None)
    if notch is None:
        turn.say("knob_at_its_end")
    else:
        turn.remember(**{command.intent: notch})
        turn.say(f"{command.intent}_{command.slot}" if notch else "effects_off")


def next_voice(turn: Turn) -> None:
    if _is_up_to_the_satellite(turn):
        return
    voices = list(turn.library.voices(turn.state.language))
    if len(voices) < 2:
        turn.say("only_one_voice")
        return
    current = turn.state.settings.voice
    place = voices.index(current) if current in voices else 0
    turn.remember(voice=voices[(place + 1) % len(voices)])
    turn.say("voice_changed")


def choose(turn: Turn, command: Command) -> None:
    """For a setting that is named like its intent, and whose value is the slot."""
    turn.remember(**{command.intent: command.slot})
    turn.say(f"{command.intent}_{command.slot}")


def level(turn: Turn, slot: str) -> bool:
    """Returns whether there is such a level."""
    if not (chosen := level_meant(turn, slot)):
        turn.say("no_harder_level" if slot == "up" else "no_easier_level")
        return False
    turn.remember(level=chosen)
    if chosen is Level.EASY:
        leave_run(turn)
    turn.say("level_chosen", level=level_name(turn))
    return True


def level_meant(turn: Turn, slot: str) -> Level | None:
    steps = {"up": 1, "down": -1}
    return turn.state.level.step(steps[slot]) if slot in steps else Level(slot)


def level_name(turn: Turn) -> str:
    name = turn.word(f"level_{turn.state.level}")
    return turn.word(f"variant_{turn.state.settings.variant}", name=name)


def leave_run(turn: Turn) -> None:
    if turn.state.settings.variant in RUNS:
        turn.remember(variant="classic")


def reading(turn: Turn, command: Command) -> None:
    choose(turn, command)
    if turn.state.is_under_way:
        turn.say("reading_from_next_map")


def clap(turn: Turn, command: Command) -> None:
    if not _is_up_to_the_satellite(turn):
        turn.remember(clap=command.slot == "on")
        turn.say(f"clap_{command.slot}")


def language(turn: Turn, command: Command) -> None:
    if _is_up_to_the_satellite(turn):
        return
    if command.slot not in turn.pack.languages:
        turn.say("language_missing")
    elif model := _missing_model(turn, command.slot):
        turn.say("language_needs_model", name=model)
    else:
        turn.remember(language=command.slot)
        turn.say("language_changed")


def reset(turn: Turn) -> None:
    usual = turn.state.usual_language
    can_go_back = usual in turn.pack.languages and not _missing_model(turn, usual)
    turn.remember(**defaults(*SET_BY_VOICE, *(["language"] if can_go_back else [])))
    turn.say("settings_reset")


def defaults(*names: str) -> dict[str, object]:
    return {name: Settings.model_fields[name].default for name in names}


def list_settings(turn: Turn) -> None:
    if turn.state.venue is not Venue.REMOTE:
        turn.say("settings_sound")
    turn.say("settings_play")
    turn.say("settings_spyglass")


def _missing_model(turn: Turn, language: str) -> str | None:
    """In a language that it cannot hear, the game could not even be asked to change back."""
    state = turn.state
    changes = state.venue.listens and language != state.language
    return turn.library.missing_model(state.settings, language) if changes else None


def _is_up_to_the_satellite(turn: Turn) -> bool:
    if remote := turn.state.venue is Venue.REMOTE:
        turn.say("up_to_the_speaker")
    return remote
