"""From text to a command.

A phrase counts only when it stands alone, with at most fillers, an address or repeats around
it. Any other line is left to the language's templates, which know what is being asked.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, pairwise, zip_longest
from typing import Self

from isla_voice.language.hints import Hints
from isla_voice.language.interpreter import Interpreter
from isla_voice.language.pack import TALK, Manners, Pack, Thing
from isla_voice.language.similarity import likeness
from isla_voice.language.spelling import Spelling, is_question, plain_words, without_repeats
from isla_voice.messages import Command, Intent, Meaning, NearMiss, Prompt, PromptKind, Topic

LONGEST_TEXT = 400  # Characters. Nothing longer can be a command that stands alone.
MOST_WORDS = 60
_LONG_FILLER, _LIKE_A_FILLER = 7, 75  # Letters, and percent.
_DECISIONS = (Intent.KEEP, Intent.DISCARD)
_MOVES = (Intent.READY, *_DECISIONS, Intent.LAND, Intent.YES, Intent.NO)
_MAY_MEAN_REPEAT = (Intent.MISSED_LIST, Intent.AGAIN)


class Phrasebook:
    def __init__(
        self,
        phrases: Mapping[Command, Sequence[str]],
        manners: Manners,
        keys: Mapping[str, Command] | None = None,
    ) -> None:
        self._interpreter: Interpreter | None = None
        self.words = Spelling(manners.spellings).words
        self._hints = Hints({}, self.sound)
        self._things: Mapping[str, Thing] = {}
        self._phrases = {
            command: tuple(filter(plain_words, wordings)) for command, wordings in phrases.items()
        }
        self._keys = {letter.casefold(): command for letter, command in (keys or {}).items()}
        self._fillers = {self.sound(filler) for filler in manners.fillers}
        self._doubts = {self.sound(doubt) for doubt in manners.doubts}
        self._links = {self.sound(link) for link in manners.links}
        self._askable = {
            command for command, wordings in phrases.items() if any(map(is_question, wordings))
        }
        self._by_sound: dict[str, list[Command]] = defaultdict(list)
        for command, wordings in self._phrases.items():
            for wording in wordings:
                self._by_sound[self.sound(wording)].append(command)

    @classmethod
    def of(cls, pack: Pack, own_words: Mapping[str, Sequence[str]] | None = None) -> Self:
        """The pack's phrases, and a family's own words by "keep" or "speed.up"."""
        book = cls(pack.phrases, pack.manners, pack.keys)
        phrases = dict(pack.phrases)
        for name, wordings in (own_words or {}).items():
            intent, _, slot = name.partition(".")
            if (command := Command(intent, slot)) in phrases:
                # A word that is taught for another command would take that one away.
                free = (
                    w for w in wordings if command in book._by_sound.get(book.sound(w), [command])
                )
                phrases[command] = (*phrases[command], *free)
        if own_words:
            book = cls(phrases, pack.manners, pack.keys)
        book._interpreter = Interpreter(pack) if pack.templates else None
        book._hints, book._things = Hints(pack.templates, book.sound), pack.things
        return book

    @classmethod
    def listing(cls, phrases: Iterable[str], manners: Manners) -> Self:
        """A phrasebook in which each phrase is its own intent, named as it was written."""
        book = cls({Command(phrase): (phrase,) for phrase in phrases}, manners)
        book._askable = set(book._phrases)  # A bare list does not say which are questions.
        return book

    @property
    def intents(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(command.intent for command in self._phrases))

    def wordings(self, command: Command) -> Sequence[str]:
        return self._phrases.get(command, ())

    def phrases(self, intents: Iterable[str]) -> dict[str, Command]:
        """Every phrase for `intents`, likeliest first. An earlier intent wins a shared phrase."""
        rank = {intent: place for place, intent in enumerate(dict.fromkeys(intents))}
        commands = sorted(
            (c for c in self._phrases if c.intent in rank), key=lambda c: rank[c.intent]
        )
        owners = {
            text: command for command in reversed(commands) for text in self._phrases[command]
        }
        # Each command's first wording is the one taught, so all of those come before the rest.
        in_turn = chain.from_iterable(zip_longest(*map(self.wordings, commands)))
        return {
            text: owners[text]
            for text in in_turn
            if text and not self._is_stray_number(owners[text], text, next(iter(rank)))
        }

    def hints(self, intents: Iterable[str]) -> list[str]:
        """Everyday wordings, for a recogniser to listen for by their sound."""
        return self._hints.listed(intents)

    def nearest(self, transcript: str, prompt: Prompt) -> list[str]:
        """The few answers that `transcript` may misspell, the nearest first."""
        intents, thing = (*prompt.expects, *prompt.invites), self._things.get(prompt.in_view)
        phrases = self.phrases(intents)
        return self._hints.nearest(transcript, intents, phrases, thing.short if thing else "")

    def debate_like(self, wording: str) -> list[str]:
        """Talk that may be misheard as a decision, that which is most like `wording` first."""
        return [*dict.fromkeys([*self._hints.nearest(wording, [TALK]), *self.hints([TALK])])]

    def key(self, letter: str) -> Command | None:
        """The command of a line that holds one letter."""
        return self._keys.get(letter.strip().casefold())

    def sound(self, text: str) -> str:
        """`text` with no gaps, since "island insight" sounds like "island in sight"."""
        return "".join(self.words(text))

    def gist(self, text: str) -> Sequence[str]:
        """The words of `text` without its repeats, or the fillers before and after it."""
        words = self.words(text)
        while len(words) > 1 and words[0] in self._fillers:
            words = words[1:]
        while len(words) > 1 and words[-1] in self._fillers:
            words = words[:-1]
        return without_repeats(words)

    def doubts(self, text: str) -> set[str]:
        """The words in `text` that mark a question, a negation or a second thought."""
        words = self.words(text)
        return self._doubts & {*words, *map("".join, pairwise(words))}

    def is_filler(self, word: str) -> bool:
        return word in self._fillers

    def may_be_filler(self, word: str) -> bool:
        """A long one is often misheard: "capital" for "capitán"."""
        long = (filler for filler in self._fillers if len(filler) >= _LONG_FILLER)
        return self.is_filler(word) or any(likeness(word, it) >= _LIKE_A_FILLER for it in long)

    def leaves_hanging(self, word: str) -> bool:
        """Whether more must follow `word`. An older translation names only its doubts."""
        return word in (self._links or self._doubts)

    def understand(self, text: str, prompt: Prompt) -> Meaning | None:
        """What `text` means as a reply to `prompt`. None is talk."""
        phrase = self.match(text, prompt.listens)
        # With no question open, as when the list is being read, loose wordings are only chatter.
        if not (self._interpreter and prompt.expects) or len(text) > LONGEST_TEXT:
            return phrase
        if phrase is None:
            # A pause holds against the moves of the game, though "ready" could mean "carry on".
            held = prompt.kind is PromptKind.PAUSED and self.match(text, _MOVES)
            return None if held else self._interpreter.meaning(text, prompt)
        if Topic.DESCRIBING in prompt.topics:  # "À la mer" may be only where the secret lives.
            clue = NearMiss(phrase, worded=True)
            if phrase.intent in _DECISIONS and self._interpreter.meaning(text, prompt) == clue:
                return clue
        # "I didn't hear" is about the list only just after it. At other times it is about the line.
        unasked = phrase.intent not in prompt.expects
        if unasked and phrase.intent in _MAY_MEAN_REPEAT and Topic.LINE in prompt.topics:
            repeat = Command(Intent.REPEAT)
            return repeat if self._interpreter.meaning(text, prompt) == repeat else phrase
        return phrase

    def guess(self, text: str, prompt: Prompt) -> NearMiss | None:
        """Something to ask about, where the Captain would otherwise say that he missed a line."""
        if not (self._interpreter and prompt.expects) or len(text) > LONGEST_TEXT:
            return None
        command = self._interpreter.guess(text, prompt)
        return NearMiss(command, worded=True) if command else None

    def match(self, text: str, intents: Iterable[str]) -> Command | None:
        """The command that `text` gives, among `intents`. Earlier intents win a shared phrase."""
        if len(text) > LONGEST_TEXT or len(words := self.words(text)) > MOST_WORDS:
            return None
        rank = list(intents)
        commands = [
            command
            for command in self._readings(words)
            if command.intent in rank
            and (command in self._askable or not is_question(text))
            and not self._is_stray_number(command, text, rank[0])
        ]
        whole = self._by_sound.get("".join(words), [])
        return min(
            commands,
            key=lambda command: (command not in whole, rank.index(command.intent), command.slot),
            default=None,
        )

    def _is_stray_number(self, command: Command, text: str, asked_for: str) -> bool:
        """A bare number answers only "how many?". Elsewhere it is talk, or a misheard "fire"."""
        unasked = command.intent == Intent.PLAYERS and asked_for != Intent.PLAYERS
        return unasked and len(self.gist(text)) == 1

    def _readings(self, words: Sequence[str]) -> set[Command]:
        """Each command that, with its repeats and fillers, accounts for all of `words`."""
        # What the first so many words can be. None stands for nothing but fillers.
        readings: list[set[Command | None]] = [{None}]
        for end in range(1, len(words) + 1):
            readings.append(set())
            for start, before in enumerate(readings[:end]):
                run = "".join(words[start:end])
                if run in self._fillers:
                    readings[end] |= before
                for command in self._by_sound.get(run, ()):
                    if before & {None, command}:
                        readings[end].add(command)
        found = {command for command in readings[-1] if command}
        # "Yes" may be a filler, as in "yes, keep it", but "yes, no" is a change of mind.
        if any(Command(Intent.YES) in self._by_sound.get(word, ()) for word in words):
            found.discard(Command(Intent.NO))
        return found
