"""How a language is spoken around a command: its fillers, its doubts and its homophones."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from isla_voice.language.spelling import Spelling, without_repeats


@dataclass(frozen=True)
class Manners:
    language: str
    fillers: tuple[str, ...]  # "okay", "Captain".
    marks_of_doubt: tuple[str, ...]  # "should", "don't", "maybe".
    links: tuple[str, ...]  # Words that do not end a sentence: "to", "and", "we".
    spellings: Mapping[str, str]  # "site" for "sight".

    def words(self, text: str) -> tuple[str, ...]:
        return self._spelling.words(text)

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

    def leaves_hanging(self, word: str) -> bool:
        """Whether more must follow `word`."""
        return word in map(self.sound, self.links)

    @cached_property
    def _spelling(self) -> Spelling:
        return Spelling(self.spellings)

    @cached_property
    def _fillers(self) -> set[str]:
        return {*map(self.sound, self.fillers)}

    @cached_property
    def _doubts(self) -> set[str]:
        return {*map(self.sound, self.marks_of_doubt)}
