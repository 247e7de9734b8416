"""Everything that a crew can ask for, with what a mistake would cost and when it is heard."""

from enum import Flag, IntEnum, StrEnum, auto
from typing import Self


class Stake(IntEnum):
    """What it would cost to act on a command that nobody gave. Each costs more than the last."""

    QUESTION = auto()  # It is only answered, so a pause or the Captain's own question stands.
    SHOUT = auto()  # Nobody debates it, and the wrong one is only a nudge.
    CHOICE = auto()  # It can be chosen back.
    ANSWER = auto()  # It may change the voyage, and is short enough to be in any talk.
    DECISION = auto()  # It can lose the game, though it can be undone.
    FINAL = auto()  # It cannot be taken back. The taught words act, and looser ones are confirmed.


class Heard(Flag):
    """Where a command is listened for, besides the moments that ask for it."""

    WHEN_ASKED = 0
    ASHORE = auto()  # Before the list and after the ending: "two" and "easy" are common in debate.
    ON_A_VOYAGE = auto()
    ANYWHERE = auto()  # But for the next two, where few words are worth the risk.
    IN_THE_LIST = auto()
    IN_A_PAUSE = auto()
    SETTING = auto()  # Anywhere too. A switch reaches these in a round of their own.


class Intent(StrEnum):
    stake: Stake
    heard: Heard

    def __new__(
        cls, name: str, stake: Stake = Stake.CHOICE, heard: Heard = Heard.WHEN_ASKED
    ) -> Self:
        intent = str.__new__(cls, name)
        intent._value_, intent.stake, intent.heard = name, stake, heard
        return intent

    READY = "ready", Stake.FINAL
    ISLAND_IN_SIGHT = "island_in_sight", Stake.SHOUT
    UNDER_ATTACK = "under_attack", Stake.SHOUT
    KEEP = "keep", Stake.DECISION
    DISCARD = "discard", Stake.DECISION
    GUESS = "guess", Stake.CHOICE
    FIRE = "fire", Stake.SHOUT
    THROW_BACK = "throw_back", Stake.DECISION
    LAND = "land", Stake.FINAL
    YES = "yes", Stake.ANSWER
    NO = "no", Stake.ANSWER

    MISSED_LIST = "missed_list", Stake.FINAL, Heard.ON_A_VOYAGE | Heard.IN_THE_LIST
    AGAIN = "again", Stake.FINAL, Heard.ON_A_VOYAGE
    CLUE = "clue", Stake.FINAL, Heard.ON_A_VOYAGE
    FORGOT = "forgot", Stake.QUESTION, Heard.ON_A_VOYAGE
    REPEAT = "repeat", Stake.QUESTION, Heard.ANYWHERE
    HELP = "help", Stake.QUESTION, Heard.ANYWHERE | Heard.IN_A_PAUSE
    RULES = "rules", Stake.QUESTION, Heard.ANYWHERE
    STATUS = "status", Stake.QUESTION, Heard.ANYWHERE
    EXPLAIN = "explain", Stake.QUESTION, Heard.ANYWHERE
    MORE_HELP = "more_help", Stake.QUESTION, Heard.ANYWHERE
    UNDO = "undo", Stake.ANSWER, Heard.ANYWHERE
    PAUSE = "pause", Stake.CHOICE, Heard.ANYWHERE | Heard.IN_THE_LIST
    RESUME = "resume", Stake.CHOICE, Heard.ANYWHERE
    NEW_MAP = "new_map", Stake.FINAL, Heard.ANYWHERE | Heard.IN_THE_LIST
    QUIT = "quit", Stake.FINAL, Heard.ANYWHERE | Heard.IN_THE_LIST | Heard.IN_A_PAUSE
    SKIP = "skip", Stake.CHOICE, Heard.ANYWHERE
    SETTINGS = "settings", Stake.QUESTION, Heard.ANYWHERE
    HARDER = "harder", Stake.QUESTION, Heard.ANYWHERE
    RECORD = "record", Stake.QUESTION, Heard.ANYWHERE  # Of the crew, or of the player named.
    LEAVE = "leave", Stake.ANSWER, Heard.ANYWHERE
    JOIN = "join", Stake.ANSWER, Heard.ANYWHERE
    SWAP = "swap", Stake.ANSWER, Heard.ANYWHERE  # Who leaves, if that was said, and who joins.
    FEWER = "fewer", Stake.CHOICE, Heard.ANYWHERE
    MORE = "more", Stake.CHOICE, Heard.ANYWHERE

    JUST_PLAY = "just_play", Stake.CHOICE
    LEVEL = "level", Stake.CHOICE, Heard.ASHORE
    PLAYERS = "players", Stake.CHOICE, Heard.ASHORE
    VARIANT = "variant", Stake.CHOICE, Heard.ASHORE
    NEW_CREW = "new_crew", Stake.CHOICE, Heard.ASHORE
    HOME_CREW = "home_crew", Stake.CHOICE, Heard.ASHORE
    NAMES = "names", Stake.CHOICE, Heard.ASHORE  # With commas between them: "Zoe,Tom".
    RENAME = "rename", Stake.CHOICE, Heard.ASHORE  # The old name, if it was said, and the new.
    HAND_OVER = "hand_over", Stake.CHOICE, Heard.ASHORE
    SOUNDS = "sounds", Stake.QUESTION, Heard.ASHORE
    STORY = "story", Stake.CHOICE, Heard.ASHORE
    LIST_STORIES = "list_stories", Stake.QUESTION, Heard.ASHORE
    THEME = "theme", Stake.CHOICE, Heard.ASHORE
    ANY_THEME = "any_theme", Stake.CHOICE, Heard.ASHORE
    LIST_THEMES = "list_themes", Stake.QUESTION, Heard.ASHORE
    SURPRISE = "surprise", Stake.CHOICE, Heard.ASHORE
    LOGBOOK = "logbook", Stake.QUESTION, Heard.ASHORE
    READ_MAP = "read_map", Stake.QUESTION

    SPEED = "speed", Stake.CHOICE, Heard.SETTING
    VOLUME = "volume", Stake.CHOICE, Heard.SETTING
    EFFECTS = "effects", Stake.CHOICE, Heard.SETTING
    NEXT_VOICE = "next_voice", Stake.CHOICE, Heard.SETTING
    NARRATION = "narration", Stake.CHOICE, Heard.SETTING
    READING = "reading", Stake.CHOICE, Heard.SETTING
    SPYGLASS = "spyglass", Stake.CHOICE, Heard.SETTING
    PACE = "pace", Stake.CHOICE, Heard.SETTING
    SHARES = "shares", Stake.CHOICE, Heard.SETTING
    CLAP = "clap", Stake.CHOICE, Heard.SETTING
    LANGUAGE = "language", Stake.CHOICE, Heard.SETTING
    RESET = "reset", Stake.CHOICE, Heard.SETTING

    WAKE = "wake", Stake.ANSWER


YES_OR_NO = (Intent.YES, Intent.NO)
KEEP_OR_DISCARD = (Intent.KEEP, Intent.DISCARD)
CALLS = (Intent.ISLAND_IN_SIGHT, Intent.UNDER_ATTACK)
NAMING = (Intent.NAMES, Intent.RENAME)  # He always says a name back first.
CREWING = (Intent.LEAVE, Intent.JOIN, Intent.SWAP, Intent.HAND_OVER)
PERSONAL = (*CREWING, Intent.FEWER, Intent.MORE, Intent.RECORD)  # The slot names a player.
ABANDONING = (Intent.NEW_MAP, Intent.MISSED_LIST, Intent.AGAIN)  # At sea, he always asks first.

_STAKES: dict[str, Stake] = {intent: intent.stake for intent in Intent}


def stake_of(intent: str) -> Stake:
    """A phrase that is only being tried out, with `isla hear --phrases`, is its own intent."""
    return _STAKES.get(intent, Stake.CHOICE)


def heard(where: Heard) -> tuple[Intent, ...]:
    return tuple(intent for intent in Intent if intent.heard & where)
