"""A file of phrases to try by ear, one on each line."""

from pathlib import Path

from isla_voice.faults import Fault
from isla_voice.language.spelling import plain_words
from isla_voice.text.files import read_text
from isla_voice.text.plain import one_line

MOST_PHRASES = 1000
LONGEST_LINE = 200
_LARGEST_FILE = 250_000


def read_phrases(path: Path) -> list[str]:
    """Each line that holds a word, once, as it was written."""
    lines = [one_line(line) for line in read_text(path, _LARGEST_FILE).split("\n")]
    for number, line in enumerate(lines, start=1):
        if len(line) > LONGEST_LINE:
            raise Fault("phrase_too_long", file=path, line=number, limit=LONGEST_LINE)
    phrases = list(dict.fromkeys(filter(plain_words, lines)))
    if not phrases:
        raise Fault("phrases_none", file=path)
    if len(phrases) > MOST_PHRASES:
        raise Fault("phrases_too_many", file=path, limit=MOST_PHRASES)
    return phrases
