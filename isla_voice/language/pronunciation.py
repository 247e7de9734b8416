"""Respells text for a voice, which would otherwise misread it. Captions keep the original."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from isla_voice.faults import Fault
from isla_voice.language.pack import Pack

# Words that espeak-ng, which most voices read with, takes for English.
_RESPELT = {
    "fr": {
        "baseball": "bèzebol",
        "bluetooth": "bloutousse",
        "box": "boxe",
        "ding": "dinng",
        "dos": "dô",
        "espeak": "ispique",
        "firefox": "failleurfoxe",
        "get": "guette",
        "install": "inn-stol",
        "jury": "juri",
        "proxy": "proxi",
        "textedit": "texte-édite",
        "toml": "tomel",
        "uninstall": "eunn-inn-stol",
        "voice": "voïsse",
        "vosk": "vosque",
        "wav": "ouave",
        "web": "ouèbe",
        "whisper": "ouispeur",
        "wyoming": "ouaïominng",
    }
}
_INITIALS = ("CPU", "HDMI", "OK", "UFO", "URI", "URL", "USA", "USB")
_WORD = re.compile(r"[^\W\d_]+")
_VOWEL = re.compile("[AEIOUYÀ-ÆÈ-ÏÒ-ÖØ-Ý]")
_RARE_LETTER = re.compile("[ƠơƯư\u1e00-\u1eff]")  # "Nguyễn" is spelt out, with the letter's number.
_JOINED_Y = re.compile(r"(?<=[sz])-y\b", re.IGNORECASE)  # "Vas-y" is read as "vas i grec".
_PAUSE = re.compile(r"(?<=\S)(?: ?(?:\.\.\.+|…)| -(?= ))(?= ?[¡¿]?(\w)?)")
_AFTER_A_FULL_STOP = re.compile(r"(?<=\w{3}\. )\w")


def as_spoken(text: str, language: str) -> str:
    if language != "vi":
        text = _RARE_LETTER.sub(lambda letter: unicodedata.normalize("NFD", letter[0])[0], text)
    if language == "fr":
        text = _JOINED_Y.sub("-zi", text)
    text = _WORD.sub(lambda word: _respelt(word[0], language), text)
    # Piper runs on through an ellipsis, a spaced hyphen, and a full stop with no capital after it.
    text = _PAUSE.sub(lambda pause: ", " if (pause[1] or "").islower() else ". ", text)
    return _AFTER_A_FULL_STOP.sub(lambda first: first[0].upper(), " ".join(text.split()))


def unreadable_names(names: Iterable[str], pack: Pack) -> Iterator[Fault]:
    """A voice names each letter of a script that its language is not written in."""
    for name in names:
        if foreign := _scripts(name) - {"LATIN", "MODIFIER"}:
            prose = "".join(line.wordings[0] for line in pack.lines.values() if line.wordings)
            if foreign - _scripts(prose):
                yield Fault("name_unreadable", name=name)


def _respelt(word: str, language: str) -> str:
    if word.isupper() and word not in _INITIALS and _VOWEL.search(word):
        word = word.capitalize()  # Or "BEN" may be spelt out.
    respelt = _RESPELT.get(language, {}).get(word.lower(), word)
    return respelt[0].upper() + respelt[1:] if word[0].isupper() else respelt


def _scripts(text: str) -> set[str]:
    letters = set(unicodedata.normalize("NFKC", text))
    return {unicodedata.name(each, "").partition(" ")[0] for each in letters if each.isalpha()}
