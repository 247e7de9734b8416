from isla_voice.hearing.decoding import Heard
from isla_voice.hearing.network import Turn
from isla_voice.hearing.quoting import quotes
from isla_voice.language.phrasebook import Phrasebook
from isla_voice.messages import Command
from isla_voice.packs.loading import load_pack


def test_a_loose_call_is_a_quote_only_in_the_narrators_own_words():
    book, call = Phrasebook.of(load_pack()), Command("under_attack")
    narrated = ["Your turn, Ana.", "Here come the pirates!"]
    assert quotes(narrated, Heard(call, "Here come the pirates.", Turn(0, 1, {})), book)
    assert not quotes(narrated, Heard(call, "We are under attack!", Turn(0, 1, {})), book)
