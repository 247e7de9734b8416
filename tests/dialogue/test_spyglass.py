"""The secret spyglass, the spyglass by ear, and choosing between them."""

import pytest

from isla_voice.dialogue.state import Moment, Venue
from isla_voice.language.phrasebook import Phrasebook
from isla_voice.messages import Adjust, Command, Opinion, Signal, Sound
from isla_voice.records.logbook import Logbook
from tests.support.sitting import Sitting
from tests.support.tables import sit

DESCRIPTIONS = {
    "en": """it's big and it goes boom|is it an animal?|no|yes!|no, not a frog|you throw it
        |what is it?|bees keep honey in it|it's too loud|give us a hint|wait|we give up
        |it goes overboard|bin|it stays|we put it in the water|we reel it in
        |we hold onto it|we're going to put it in the water""",
    "fr": """c'est grand et ça fait boum|c'est un animal ?|non|oui|ça ressemble à quoi ?
        |c'est trop fort|ça vit dans l'eau|dans l'eau|presque
        |à la mer|oui, à la mer|on le met à l'eau|ça balance|poubelle
        |on le laisse dans l'eau|on l'emporte|aux poissons""",
    "es": """es grande y hace pum|¿es un animal?|no|sí|¿cómo es?|suena muy fuerte|vive en el agua
        |va al agua|casi|al agua|se tira al agua|está fuera|bota
        |lo metemos en el cofre|lo dejamos en el mar|a los peces|eso no, al agua|nada, fuera""",
}


def secret(venue=Venue.ALOUD, moment=Moment.DECIDE, **settings):
    settings = {"spyglass": "secret", "crew": 2} | settings
    return Sitting(1, venue, {"private": True}, **settings).play_until(moment)


def by_ear(moment, venue=Venue.ALOUD, **settings):
    return Sitting(1, venue, spyglass="ear", **settings).play_until(moment)


def name(sitting):
    return sitting.pack.things[sitting.game.token].name.lower()


def sounds(sitting):
    return [cue for cue in sitting.reply.cues if isinstance(cue, Sound)]


@pytest.mark.parametrize("spyglass", ["ear", "secret"])
def test_a_voyage_has_the_same_tokens_and_questions_as_an_open_one(spyglass):
    def asked(sitting):
        moments = []
        while sitting.moment is not Moment.AGAIN:
            moments.append((sitting.prompt.kind, sitting.prompt.expects))
            sitting.give(sitting.right_move())
        return moments, sitting.logged("token")

    assert asked(Sitting(2, state={"private": True}, spyglass=spyglass)) == asked(Sitting(2))


def test_the_holder_is_told_and_the_crew_learns_the_name_once_it_has_decided():
    sitting = secret(moment=Moment.ISLAND)
    thing = name(sitting)
    assert thing in sitting.whispered.lower()
    assert thing not in sitting.give("island in sight").lower()
    assert not sitting.whispered
    assert thing in sitting.give("throw it back").lower()


@pytest.mark.parametrize("asking", ["say that again", "help", "what's that?"])
def test_the_holder_can_have_the_secret_again(asking):
    sitting = secret()
    assert name(sitting) not in sitting.give(asking).lower()
    assert name(sitting) in sitting.whispered.lower()


def test_any_name_keeps_the_secret_thing_so_none_can_be_tested():
    sitting = secret()
    token = sitting.game.token
    other = next(it for it in sitting.game.elements if it != token)
    sitting.give(f"keep {sitting.pack.things[other].the}")
    assert sitting.game.kept == (token,)


@pytest.mark.parametrize("language", DESCRIPTIONS)
def test_describing_moves_nothing_and_draws_no_question(language):
    sitting = secret(language=language)
    before, book = sitting.state, Phrasebook.of(sitting.pack)
    for words in DESCRIPTIONS[language].split("|"):
        heard = book.understand(words.strip(), sitting.prompt) or Signal.TALK
        assert not sitting.give(heard) + sitting.give(Signal.LULL), words
        sitting.give(words.strip())
        assert sitting.moment is Moment.DECIDE, words
    assert (sitting.state.voyage, sitting.state.settings) == (before.voyage, before.settings)


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", "it's the raft, keep it"),
        ("fr", "c'est le radeau, on le garde"),
        ("es", "es la balsa, la guardamos"),
    ],
)
def test_the_crew_may_name_the_thing_as_it_decides(language, words):
    sitting = secret(language=language)
    sitting.give(words)
    assert sitting.game.kept


@pytest.mark.parametrize("language", DESCRIPTIONS)
def test_every_set_decision_that_is_no_clue_still_decides(language):
    sitting = secret(language=language)
    book = Phrasebook.of(sitting.pack)
    for command in (Command("keep"), Command("discard")):
        for phrase in {*book.wordings(command)} - {"à la mer", "al agua"}:
            assert book.understand(phrase, sitting.prompt) == command, phrase


def test_an_opinion_of_the_map_is_still_asked_about():
    sitting = secret()
    sitting.give(Opinion(Command("keep")), Signal.LULL)
    assert sitting.moment is Moment.CLARIFY
    sitting.give("yes")
    assert sitting.game.kept


def test_with_no_private_channel_the_captain_says_so_and_offers_the_ear():
    sitting = Sitting(venue=Venue.REMOTE)
    assert "cannot tell secrets" in sitting.give("secret spyglass")
    assert not sitting.remembered
    sitting.give("yes")
    assert sitting.remembered == {"spyglass": "ear"}


def test_a_secret_setting_gives_way_to_the_ear_and_says_so_once():
    sitting = Sitting(venue=Venue.BOX, spyglass="secret").play_until(Moment.DECIDE)
    assert sitting.state.view == "ear"
    sitting.play_until(Moment.AGAIN)
    assert " ".join(sitting.transcript).count("cannot tell secrets") == 1


def test_losing_the_earbud_keeps_this_secret_until_the_crew_gives_it_up():
    sitting = secret()
    assert name(sitting) not in sitting.give(Signal.PRIVATE_OFF).lower()
    assert "play by ear" in sitting.give("say that again")
    assert not sitting.whispered
    sitting.give(Signal.PRIVATE_ON)
    assert name(sitting) in sitting.whispered.lower()
    sitting.give(Signal.PRIVATE_OFF, "play by ear")
    assert sounds(sitting)[-1].name == sitting.game.token


def test_a_voyage_is_resumed_as_it_was_played(tmp_path):
    flags = {"spyglass": "secret", "pace": "brisk"}
    _, table = sit(tmp_path, "ready", "ready", seed=1, overrides=flags)
    _, resumed = sit(tmp_path, resume=True)
    assert resumed.peek == table.peek != ()
    assert resumed.settings.pace == "brisk"
    _, flagged = sit(tmp_path, resume=True, overrides={"spyglass": "open"})
    assert not flagged.peek


def test_a_screen_can_open_the_spyglass():
    sitting = secret()
    assert name(sitting) in sitting.give(Adjust({"spyglass": "open"})).lower()


def test_by_ear_the_glimpses_are_varied_sounds_whose_captions_have_the_words():
    sitting = by_ear(Moment.AGAIN)
    heard = [c for c in sitting.cues if isinstance(c, Sound) and c.name.startswith("glimpse_is")]
    assert len({cue.name for cue in heard}) == min(len(heard), 8) > 4
    assert all(cue.caption.endswith(": land") for cue in heard)
    assert not {*sitting.pack.lines["glimpse_island"].wordings} & {*sitting.transcript}


@pytest.mark.parametrize(
    "given", [Signal.LULL, "what's that?", "say that again", "help", "we are under attack"]
)
def test_silence_asking_or_a_wrong_call_brings_the_words(given):
    sitting = by_ear(Moment.ISLAND)
    assert sitting.give(given)
    assert (sitting.state.view, sitting.moment) == ("open", Moment.ISLAND)
    assert not sitting.give(Signal.LULL)


@pytest.mark.parametrize("given", [Signal.LULL, "what's that?", "no", "I don't know", "a dragon"])
def test_the_thing_is_named_after_its_sound(given):
    sitting = by_ear(Moment.DECIDE)
    assert name(sitting) not in sitting.said.lower()
    assert name(sitting) in sounds(sitting)[-1].caption
    assert not sitting.give(Signal.TALK)
    assert name(sitting) in sitting.give(given).lower()
    assert sitting.moment is Moment.DECIDE


@pytest.mark.parametrize(
    ("language", "wording"),
    [
        *(("en", it) for it in ("{bare}!", "is it {name}?", "I think that's {short}")),
        *(("fr", it) for it in ("{name} !", "c'est {name} ?", "on dirait {short}")),
        *(("es", it) for it in ("¡{name}!", "¿es {name}?", "creo que es {short}")),
    ],
)
@pytest.mark.parametrize("right", [True, False])
def test_a_guess_is_praised_or_forgiven(language, wording, right):
    sitting = by_ear(Moment.DECIDE, language=language)
    game = sitting.game
    thing = sitting.pack.things[game.elements[0 if right else 1]]
    sitting.give(wording.format(name=thing.name, short=thing.short, bare=thing.bare))
    line = sitting.pack.lines["guess_right" if right else "guess_wrong"]
    assert sitting.said.startswith(line.wordings)
    assert name(sitting) in sitting.said.lower()
    assert sitting.game == game


@pytest.mark.parametrize(
    ("venue", "effects"), [(Venue.TYPED, 7), (Venue.REMOTE, 7), (Venue.ALOUD, 0)]
)
def test_where_no_sound_is_played_the_captain_tells_it(venue, effects):
    sitting = by_ear(Moment.DECIDE, venue, effects=effects)
    assert sitting.pack.lines[f"sound_{sitting.game.token}"].wordings[0] in sitting.said
    assert name(sitting) not in sitting.said.lower()


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", "I forgot what it was"),
        ("fr", "j'ai oublié ce que c'était"),
        ("es", "se me ha olvidado qué era"),
    ],
)
def test_a_holder_who_forgets_is_told_again(language, words):
    sitting = secret(language=language)
    assert name(sitting) not in sitting.give(words).lower()
    assert name(sitting) in sitting.whispered.lower()


def test_the_captions_have_the_words_even_with_the_sounds_off():
    sitting = by_ear(Moment.ISLAND, effects=0)
    assert sounds(sitting)[-1].caption.endswith(": land")
    sitting.give("island in sight")
    assert name(sitting) in sounds(sitting)[-1].caption


def test_a_screen_reader_gets_the_riddle_and_then_the_words():
    sitting = by_ear(Moment.DECIDE, screen_reader=True)
    assert sounds(sitting)[-1].caption
    assert name(sitting) not in sounds(sitting)[-1].caption
    assert name(sitting) in sitting.give(Signal.LULL).lower()


@pytest.mark.parametrize("given", [Signal.PRESS, Signal.CLAP])
def test_a_press_or_a_clap_makes_the_holders_call_and_the_thing_stays_secret(given):
    sitting = secret(moment=Moment.ISLAND, clap=True)
    assert name(sitting) not in sitting.give(given).lower()
    assert (sitting.moment, sitting.state.view) == (Moment.DECIDE, "secret")


@pytest.mark.parametrize(
    ("language", "words", "choice"),
    [
        ("en", "can we use the secret spyglass", {"spyglass": "secret"}),
        ("en", "let's play by ear", {"spyglass": "ear"}),
        ("en", "no more secrets", {"spyglass": "open"}),
        ("en", "I want a quick game", {"pace": "brisk"}),
        ("en", "go back to the normal pace", {"pace": "full"}),
        ("en", "normal speed", {"pace": "full"}),
        ("fr", "on veut la longue-vue secrète", {"spyglass": "secret"}),
        ("fr", "on joue à l'oreille", {"spyglass": "ear"}),
        ("fr", "je veux une partie rapide", {"pace": "brisk"}),
        ("es", "queremos el catalejo secreto", {"spyglass": "secret"}),
        ("es", "vamos a jugar de oído", {"spyglass": "ear"}),
        ("es", "quiero una partida rápida", {"pace": "brisk"}),
    ],
)
def test_a_way_to_play_is_chosen_in_everyday_words(language, words, choice):
    sitting = Sitting(state={"private": True}, language=language)
    sitting.give(words)
    assert sitting.remembered == choice


def test_each_way_is_offered_once_to_a_crew_that_knows_the_game():
    state = {"seeded": False, "private": True, "logbook": Logbook()}
    sitting, offers = Sitting(state=state, crew=2, level="easy"), []
    for _ in range(9):
        said = sitting.give("just play")
        offers.append([it for it in ("play by ear", "secret spyglass", "fast game") if it in said])
        sitting.play_until(Moment.AGAIN)
    assert offers == [[], [], ["play by ear"], [], ["secret spyglass"], [], ["fast game"], [], []]
