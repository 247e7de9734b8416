"""From text to a command: by a set phrase, or else by the language's templates."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Self

from isla_voice.intents import Heard, Intent, Stake, stake_of
from isla_voice.language.interpreter import Interpreter
from isla_voice.language.manners import Manners
from isla_voice.language.pack import Pack
from isla_voice.language.phrases import LONGEST_TEXT, Phrases
from isla_voice.messages import Command, Meaning, NearMiss, Prompt, PromptKind, Topic

_HELD_BY_A_PAUSE = [
    intent for intent in Intent if intent.stake >= Stake.ANSWER and intent.heard is Heard.WHEN_ASKED
]


class Phrasebook(Phrases):
    def __init__(
        self, phrases: Mapping[Command, Sequence[str]], manners: Manners, pack: Pack | None = None
    ) -> None:
        """With no `pack`, only the phrases count."""
        super().__init__(phrases, manners)
        self._interpreter = Interpreter(pack) if pack else None
        self._keys = pack.keys if pack else {}

    @classmethod
    def of(cls, pack: Pack, own_words: Mapping[str, Sequence[str]] | None = None) -> Self:
        """The pack's phrases, and a family's own words by "keep" or "speed.up"."""
        phrases = dict(pack.phrases)
        taught = Phrases(pack.phrases if own_words else {}, pack.manners)
        for name, wordings in (own_words or {}).items():
            intent, _, slot = name.partition(".")
            if (command := Command(intent, slot)) in phrases:
                # A word that is taught for another command would take that one away.
                free = (it for it in wordings if command in (taught.of_sound(it) or [command]))
                first, *others = phrases[command]
                phrases[command] = (first, *free, *others)  # They are likelier than the others.
        return cls(phrases, pack.manners, pack)

    @classmethod
    def listing(cls, phrases: Iterable[str], manners: Manners) -> Self:
        """A phrasebook in which each phrase is its own intent, named as it was written."""
        book = cls({Command(phrase): (phrase,) for phrase in phrases}, manners)
        book._askable = set(book._phrases)  # A bare list does not say which are questions.
        return book

    def key(self, letter: str) -> Command | None:
        """The command of a line that holds one letter."""
        return self._keys.get(letter.strip().casefold())

    def read(self, text: str, prompt: Prompt) -> Meaning | None:
        """Text is exact, so a command that is out of turn can be told from nonsense."""
        intents = (intent for intent in Intent if intent != Intent.WAKE)
        return (
            self.understand(text, prompt) or self.match(text, intents) or self.guess(text, prompt)
        )

    def understand(self, text: str, prompt: Prompt) -> Meaning | None:
        """What `text` means as a reply to `prompt`. None is talk."""
        phrase, interpreter = self.match(text, prompt.listens), self._interpreter_of(text, prompt)
        if interpreter is None:
            return phrase
        if phrase is None:
            # A pause holds against the moves of the game, though "ready" could mean "carry on".
            held = prompt.kind is PromptKind.PAUSED and self.match(text, _HELD_BY_A_PAUSE)
            return None if held else interpreter.meaning(text, prompt)
        stake, unasked = stake_of(phrase.intent), phrase.intent not in prompt.expects
        # Where it costs less, a template overrules a phrase.
        milder: Meaning
        if stake is Stake.DECISION and Topic.DESCRIBING in prompt.topics:
            milder = NearMiss(
                phrase, well_heard=True
            )  # "À la mer" may be only where the secret lives.
        elif stake is Stake.FINAL and unasked and Topic.LINE in prompt.topics:
            milder = Command(Intent.REPEAT)  # "I didn't hear" is about the list only just after it.
        else:
            return phrase
        return milder if interpreter.meaning(text, prompt) == milder else phrase

    def guess(self, text: str, prompt: Prompt) -> Meaning | None:
        """What a line that was not understood most likely meant."""
        interpreter = self._interpreter_of(text, prompt)
        return interpreter.guess(text, prompt) if interpreter else None

    def names_another(self, text: str, prompt: Prompt) -> bool:
        """Whether `text` is about some other thing than the one in view."""
        interpreter = self._interpreter_of(text, prompt)
        return bool(interpreter and interpreter.names_another(text, prompt))

    def _interpreter_of(self, text: str, prompt: Prompt) -> Interpreter | None:
        """With no question open, as during the list, loose wordings are only chatter."""
        return self._interpreter if prompt.expects and len(text) <= LONGEST_TEXT else None
