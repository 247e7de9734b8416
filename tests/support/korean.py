"""The English game with Korean commands, for the one Vosk model that every machine can get.

The words mean nothing here. They are ones that this model knows and understands from espeak-ng.
"""

from dataclasses import replace

from isla_voice.messages import Command
from isla_voice.packs.loading import load_pack
from tests.support.talkers import Talker

SPEAKER = Talker("ko+f3", pace=0.9)
WORDS = {
    "ready": "에너지",
    "island_in_sight": "아이디어",
    "under_attack": "마사지",
    "keep": "아버지",
    "discard": "비디오",
    "fire": "아마",
    "land": "라디오",
    "quit": "페이지",
}
# The voice is so robotic that the model often writes these instead, as it might for a toddler.
_ALSO_HEARD_AS = {
    "under_attack": ("마 사기",),
    "discard": ("비 디어",),
    "quit": ("게이지",),
}
PHRASES = {intent: (word, *_ALSO_HEARD_AS.get(intent, ())) for intent, word in WORDS.items()}


def korean_pack():
    """The English pack, knowing no phrases but PHRASES."""
    phrases = {Command(intent): wordings for intent, wordings in PHRASES.items()}
    return replace(load_pack("en"), phrases=phrases)
