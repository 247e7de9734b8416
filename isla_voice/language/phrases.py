"""The set phrases. One counts only when it stands alone, with at most fillers or repeats."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, zip_longest

from isla_voice.intents import Intent
from isla_voice.language.manners import Manners
from isla_voice.language.spelling import is_question, plain_words
from isla_voice.messages import Command

LONGEST_TEXT = 400  # Characters. Nothing longer can be a command that stands alone.
_MOST_WORDS = 60


class Phrases:
    def __init__(self, phrases: Mapping[Command, Sequence[str]], manners: Manners) -> None:
        self.manners, self.words, self.sound = manners, manners.words, manners.sound
        self._phrases = {
            command: tuple(filter(plain_words, wordings)) for command, wordings in phrases.items()
        }
        self._askable = {
            command for command, wordings in phrases.items() if any(map(is_question, wordings))
        }
        self._by_sound: dict[str, list[Command]] = defaultdict(list)
        for command, wordings in self._phrases.items():
            for wording in wordings:
                self._by_sound[self.sound(wording)].append(command)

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

    def of_sound(self, text: str) -> Sequence[Command]:
        return self._by_sound.get(self.sound(text), ())

    def match(self, text: str, intents: Iterable[str]) -> Command | None:
        """The command that `text` gives, among `intents`. Earlier intents win a shared phrase."""
        if len(text) > LONGEST_TEXT or len(words := self.words(text)) > _MOST_WORDS:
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
        return unasked and len(self.manners.gist(text)) == 1

    def _readings(self, words: Sequence[str]) -> set[Command]:
        """Each command that, with its repeats and fillers, accounts for all of `words`."""
        # What the first so many words can be. None stands for nothing but fillers.
        readings: list[set[Command | None]] = [{None}]
        for end in range(1, len(words) + 1):
            readings.append(set())
            for start, before in enumerate(readings[:end]):
                run = "".join(words[start:end])
                if self.manners.is_filler(run):
                    readings[end] |= before
                for command in self._by_sound.get(run, ()):
                    if before & {None, command}:
                        readings[end].add(command)
        found = {command for command in readings[-1] if command}
        # "Yes" may be a filler, as in "yes, keep it", but "yes, no" is a change of mind.
        if any(Command(Intent.YES) in self._by_sound.get(word, ()) for word in words):
            found.discard(Command(Intent.NO))
        return found
