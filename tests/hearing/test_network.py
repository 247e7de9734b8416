import numpy as np
import pytest

from isla_voice import shipped
from isla_voice.awaiting import run_blocking
from isla_voice.engines.listening import open_network
from isla_voice.hearing.clues import Clues
from isla_voice.hearing.listener import prompt_for
from isla_voice.hearing.meaning import meaning_of
from isla_voice.hearing.network import FRAME, SOUNDS, WINDOW, Network, features, find_turns
from isla_voice.intents import Intent
from isla_voice.language.phrasebook import Phrasebook
from isla_voice.messages import Command
from isla_voice.packs.loading import load_pack
from isla_voice.storage.models import ModelStore
from training import script

ON_A_VOYAGE = (
    *("ready", "island_in_sight", "under_attack", "keep", "discard", "fire", "land", "yes", "no"),
    *("repeat", "help", "more_help", "rules", "status", "explain", "undo", "pause", "resume"),
    *("clue", "new_map", "missed_list", "skip", "quit", "reset", "wake"),
)


def scripted(frames):
    """A frame for each sign: quiet, talk, noise or "keep it". A capital begins another's turn."""
    frames = frames.rjust(WINDOW // FRAME, ".")

    async def run(_):
        labels = (
            12 * np.eye(4)[[".t k".index(sign.lower().replace("n", "t")) for sign in frames]] - 6
        )
        edges = np.array([[0.9975 if sign.isupper() else 0.0025] for sign in frames])
        sounds = np.eye(1, SOUNDS) * [[sign in "tTkK"] for sign in frames]
        return np.hstack([edges, labels, sounds])

    return Network(run, ("fire", "keep it"), {}, {})


def turns(frames):
    found = run_blocking(find_turns(scripted(frames), np.zeros(WINDOW, "f4"), len(frames) * FRAME))
    return [(it.start // FRAME, it.end // FRAME, [*it.phrases]) for it in found]


def test_a_turn_ends_at_quiet_at_a_phrase_and_at_another_voice():
    assert turns("....tttttttttt......") == [(4, 14, [])]
    assert turns("ttttttttttkkkkkkkkkk......") == [(0, 10, []), (10, 20, ["keep it"])]
    assert turns("ttttttttttTttttttttt") == [(0, 10, []), (10, 20, [])]
    assert turns("") == turns("....nnnnnnnnnn......") == []


@pytest.mark.parametrize("frames", ["....ttt......", "....Tttt....", "..ttttt.."])
def test_a_word_too_short_to_have_two_edges_is_still_a_turn(frames):
    ((start, end, _),) = turns(frames)
    assert frames[start:end].lower() == frames.strip(".").lower()


def test_noise_that_runs_on_from_a_turn_does_not_keep_it_open():
    ((start, end, _),) = turns("...." + "n" * 25 + "t" * 10 + "n" * 35)
    assert 4 < start <= 29
    assert 39 <= end < 60


def test_the_network_is_given_the_same_however_loud_the_room():
    sound = np.random.default_rng(0).normal(0, 0.1, WINDOW).astype("f4")
    assert np.allclose(features(sound), features(sound / 300 + 0.01), atol=0.01)


def test_the_shipped_network_is_small_and_has_a_label_for_each_phrase_of_the_recipe():
    network = open_network()
    assert sum(it.stat().st_size for it in shipped.MODELS.glob("listener.*")) <= 12e6
    assert network.phrases == script.phrases()
    assert tuple(network.weights) == Clues._fields
    logits = run_blocking(network.run(features(np.zeros(WINDOW, "f4"))))
    assert logits.shape == (WINDOW // FRAME, 3 + len(network.phrases) + SOUNDS)


@pytest.mark.parametrize("language", script.LANGUAGES)
def test_the_shipped_network_knows_what_is_taught_and_nothing_that_the_game_lacks(language):
    book, known = Phrasebook.of(load_pack(language)), open_network().phrases
    untrained = [it for it in ON_A_VOYAGE if book.wordings(Command(it))[0] not in known]
    assert not untrained, "A taught phrase has changed. See training/README.md."
    prompts = [prompt_for([intent]) for intent in Intent]
    meaningless = {
        phrase
        for phrase in script.weights(language)
        if not any(meaning_of(phrase, book, prompt) for prompt in prompts)
    }
    assert meaningless <= {*script.DECOYS, *script.STAND_INS}
    assert meaningless >= {*script.STAND_INS} or language != "en"


def test_the_shipped_network_is_not_taken_for_a_voice():
    assert not ModelStore([shipped.MODELS], {}).path(shipped.NETWORK.stem)
