"""The spyglass by ear: a sound comes first, and the words only when they are wanted."""

from isla_voice.dialogue.turn import Turn
from isla_voice.messages import Command, Sound


def sound_glimpse(turn: Turn, kind: str) -> None:
    turn.teach("ear")
    sounds = sorted(name for name in turn.pack.sounds if name.startswith(f"glimpse_{kind}_"))
    _sound_alone(turn, turn.vary(f"sounds of {kind}", sounds), turn.word(f"caption_{kind}"))
    if not _plays_sounds(turn):
        turn.say("ask_call")


def can_be_guessed(turn: Turn, thing: str) -> bool:
    """A pack's thing may have no sound, or only its own name to tell the sound by."""
    is_heard = turn.state.reads_aloud and _plays_sounds(turn)
    has_riddle = turn.caption(thing) != turn.pack.things[thing].name
    return thing in turn.pack.sounds and (is_heard or has_riddle)


def sound_thing(turn: Turn) -> None:
    token = str(turn.game.token)
    _sound_alone(turn, token, turn.pack.things[token].name)
    if not turn.teach("guess"):
        turn.say("ask_guess")


def guess(turn: Turn, command: Command) -> None:
    right = command.slot == turn.game.token
    if right:
        turn.sound("progress")
    turn.say("guess_right" if right else "guess_wrong")


def _sound_alone(turn: Turn, sound: str, answer: str) -> None:
    """A caption has the answer too, unless it will be read aloud."""
    caption = turn.caption(sound)
    if turn.state.reads_aloud:
        both = turn.word("caption_with_words", sound=caption, name=answer)
        turn.cues.append(Sound(sound, answer if caption == answer else both))
    elif _plays_sounds(turn):
        turn.sound(sound)
    if not _plays_sounds(turn):
        turn.say("sound_in_words", sound=caption)


def _plays_sounds(turn: Turn) -> bool:
    return turn.state.venue.listens and turn.state.settings.effects > 0
