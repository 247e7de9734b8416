"""A theme from a list of words, as a parent types or pastes it."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from isla_voice.faults import Fault
from isla_voice.packs.derived_components import FEWEST_ELEMENTS
from isla_voice.packs.folder import as_toml
from isla_voice.packs.formats import LONGEST_ID, LONGEST_NAME, LONGEST_TEXT, MOST_TOKENS
from isla_voice.packs.problems import shortened
from isla_voice.text.plain import one_line

LONGEST_LIST = 20_000  # Bytes of a file, or characters on the page.

_HEADING = re.compile(r"#(?!\d)|```|.*:$")
_NUMBER = re.compile(r"(?<!\S)\(?\d+[.)](?!\d)|^[a-zA-Z][.)] |^\W*\[[ xX]\]")  # "1.", "b)", "[x]".
_BARE_NUMBER = re.compile(r"^\W*\d+\W+(?=\w)")  # It may be the word's own: "3 little pigs".
_MEANING = re.compile(r":(?!\d)| [-–—=] ")
_BETWEEN_WORDS = re.compile(r"[,;\t•|]")
_WORD = re.compile(r"[^\W_](?:.*[^\W_])?(?:(?<=\w)\))?")  # Without its bullet, quotes or stop.
_NOTE = b"# A word may also have descriptions, an explanation and an emoji: see docs/packs.md.\n\n"


def theme_of_words(text: str, language: str, **manifest: object) -> dict[Path, bytes]:
    """Its files. `starter.write` gives them the keys that `manifest` leaves out."""
    if len(text) > LONGEST_LIST:
        raise Fault("words_too_many", most=MOST_TOKENS)
    things: dict[str, dict[str, str]] = {}
    for word, meaning in _entries(unicodedata.normalize("NFKC", text)):
        if len(word) > LONGEST_NAME or len(meaning) > LONGEST_TEXT:
            raise Fault("words_too_long", word=shortened(word))
        # The prefix keeps "sea" and "miss" from the game's own sounds of those names.
        key = "_".join(["word", *re.findall(r"[^\W_]+", word.lower())])[:LONGEST_ID]
        name = word.lower() if text.isupper() else word  # A voice would spell capitals out.
        things.setdefault(key, {"name": name, **({"explanation": meaning} if meaning else {})})
    if len(things) < FEWEST_ELEMENTS:
        raise Fault("words_too_few", found=len(things), fewest=FEWEST_ELEMENTS)
    if len(things) > MOST_TOKENS:
        raise Fault("words_too_many", most=MOST_TOKENS)
    return {
        Path("pack.toml"): as_toml({**manifest, "replaces": ["theme"], "drills": True}),
        Path(language, "things.toml"): _NOTE + as_toml(things),
    }


def _entries(text: str) -> Iterator[tuple[str, str]]:
    """Each word, and its meaning if one follows it. Notes and headings are left out."""
    lines = [line.strip() for line in re.sub("[{}]", "", text).splitlines()]
    lines = [line for line in lines if _WORD.search(line) and not _HEADING.match(line)]
    if lines[1:] and lines[0][0].isalpha() and not any(line[0].isalpha() for line in lines[1:]):
        del lines[0]  # It stands over numbers or bullets, so it is a heading too.
    if len(lines) == 1:  # "Week 5: cat, dog and so on", where spaces may have to do for commas.
        words = _MEANING.split(lines[0], 1)[-1]
        lines = [words] if _BETWEEN_WORDS.search(_NUMBER.sub(",", words)) else words.split()
    if sum(bool(_BARE_NUMBER.match(line)) for line in lines) > len(lines) / 2:
        lines = [_BARE_NUMBER.sub("", line) for line in lines]
    for line in lines:
        words, *meaning = _MEANING.split(line, 1)
        for part in _BETWEEN_WORDS.split(_NUMBER.sub(",", words)):
            if found := _WORD.search(one_line(part)):
                yield found[0], one_line("".join(meaning))
