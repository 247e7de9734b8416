import re
from contextlib import closing

import pytest

from isla_voice.engines.factory import voice_for
from isla_voice.intents import Intent
from isla_voice.language.phrasebook import Phrasebook
from isla_voice.language.wording import PLACEHOLDER, forms
from isla_voice.messages import Command
from isla_voice.packs.giveaways import Giveaways
from isla_voice.packs.loading import languages_of, load_pack
from isla_voice.rules.components import MOST_PLAYERS
from isla_voice.settings import Settings
from isla_voice.sound.samples import SPEAKING_RATE
from tests.support.packs import every_set

# Parts and relatives of the things on a map, which would muddle a crew as much as the whole name.
GIVEAWAYS = {
    "en": "bee hive bell tower snake rattle mill drum pot soup chime bamboo"
    " bike train clock van castle",
    "fr": "abeille coco cloche sonnette chouette soupe bambou vélo piano camion colibri château",
    "es": "abeja campana torre cascabel cotorra lechuza olla sopa bambú"
    " bici piano reloj cometa camión palomita castillo",
}


@pytest.fixture(params=languages_of())
def pack(request):
    return load_pack(request.param)


def endings(story):
    return forms(story.won, story.wrong_island, story.sunk)


def texts(story):
    return *forms(story.title, story.opening, story.treasure, *story.at_sea), *endings(story)


def word_count(text):
    return sum(any(map(str.isalpha, word)) for word in text.split())


def test_every_language_tells_the_same_thirty_stories(pack):
    assert len(pack.stories) == 30
    assert list(pack.stories) == list(load_pack().stories)


def test_no_text_is_shared_by_two_stories_or_left_in_english(pack):
    packs = {pack.language: pack, "en": load_pack()}.values()
    told = [text for each in packs for story in each.stories.values() for text in texts(story)]
    assert len(set(told)) == len(told)


def test_stories_are_short_and_spelt_out(pack):
    for name, story in pack.stories.items():
        assert 2 <= word_count(story.title) <= 4, name
        assert all(60 <= word_count(opening) <= 90 for opening in forms(story.opening)), name
        assert all(20 <= word_count(ending) <= 40 for ending in endings(story)), name
        assert [word_count(line) <= 24 for line in story.at_sea] == [True, True], name
        assert not re.search(r"\d", " ".join(texts(story))), name


def test_a_title_asks_for_its_story_and_nothing_else(pack):
    book = Phrasebook.of(pack)
    others = [intent for intent in book.intents if intent != Intent.STORY]
    for name, story in pack.stories.items():
        assert book.match(story.title, [*others, Intent.STORY]) == Command(Intent.STORY, name)


def test_no_sentence_would_be_a_command_if_the_game_overheard_itself(pack):
    book = Phrasebook.of(pack)
    intents = [intent for intent in book.intents if intent != Intent.STORY]
    for story in pack.stories.values():
        for sentence in re.split(r"[.!?]", ". ".join(texts(story))):
            assert book.match(sentence, intents) is None, sentence


def test_no_story_line_island_or_pirate_names_a_thing_of_any_set(pack):
    sets = every_set(pack.language)
    names = [thing.bare for each in sets for thing in each.things.values()]
    lines = [
        line for key, line in pack.lines.items() if key.removeprefix("sound_") not in pack.things
    ]
    said = [
        PLACEHOLDER.sub("", text)
        for line in lines
        for text in (*line.wordings, *line.one, *(line.brief or ()))
    ]
    assert not Giveaways(names).named_in(*said)
    told = [text for story in pack.stories.values() for text in texts(story)]
    told += [*pack.pirates, *(island for each in sets for island in each.islands.values())]
    assert not Giveaways(names + GIVEAWAYS[pack.language].split()).named_in(*told)


def test_a_full_crew_gets_pirate_names_that_are_no_command(pack):
    book = Phrasebook.of(pack)
    assert len(set(pack.pirates)) >= MOST_PLAYERS
    assert not [name for name in pack.pirates if book.match(name, book.intents)]


@pytest.mark.slow
def test_the_shortest_and_longest_openings_take_20_to_35_seconds(pack):
    openings = sorted(forms(*(story.opening for story in pack.stories.values())), key=len)
    with closing(voice_for(Settings(), pack.language)) as voice:
        for opening in openings[0], openings[-1]:
            assert 20 <= len(voice.render(opening)) / SPEAKING_RATE <= 35, opening
