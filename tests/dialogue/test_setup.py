from isla_voice.dialogue.saved import LONG_BREAK
from isla_voice.dialogue.state import Moment, Venue
from isla_voice.messages import Signal
from isla_voice.records.logbook import Logbook
from isla_voice.records.voyage import Save
from tests.support.sitting import Sitting


def launch(voyage=None, logbook=None, long_break=False, flagged=(), **options):
    saves = (Save(voyage=voyage, language="en", saved_at=0, order=0),) if voyage else ()
    state = {"seeded": False, "saves": saves, "now": long_break * (LONG_BREAK + 1), "serial": 100}
    state |= {"logbook": logbook or Logbook(), "flagged": frozenset(flagged)}
    return Sitting(7, state=state, **options)


def under_way():
    sitting = Sitting(state={"seeded": False}, players=["Ana", "Ben"])
    return sitting.play_until(Moment.DECIDE).state.voyage


def test_a_new_crew_is_counted_named_and_offered_easy():
    sitting = launch()
    assert all(name in sitting.give("new crew", "three") for name in sitting.pack.pirates[:3])
    sitting.give("yes", "The Biscuit Tin")
    voyage = sitting.state.voyage
    assert (len(voyage.crew), voyage.level, voyage.story) == (3, "easy", "biscuit_tin")
    assert sitting.remembered == {"crew": 3, "level": "easy"}


def test_just_play_takes_the_defaults():
    sitting = launch()
    sitting.give("just play")
    assert (sitting.moment, sitting.state.voyage.level) == (Moment.READY, "easy")


def test_flags_settle_their_questions():
    assert launch(flagged=["crew"], players=["Ana"]).moment is Moment.LEVEL
    assert launch(flagged=["crew", "level"], crew=2, level="expert").moment is Moment.STORY
    sitting = launch(flagged=["level"], level="expert")
    sitting.give("two")
    assert sitting.moment is Moment.STORY


def test_a_returning_crew_is_asked_once_and_may_change_everything():
    sitting = launch(crew=4, level="normal")
    assert all(name in sitting.said for name in sitting.pack.pirates[:4])
    sitting.give("no", "two players", "expert", "surprise me")
    assert (len(sitting.state.voyage.crew), sitting.state.voyage.level) == (2, "expert")


def test_the_car_does_not_count_the_driver():
    assert "driver" in launch(profile="car").said


def test_every_title_can_be_heard_and_no_story_repeats_until_all_were_told():
    sitting = launch(crew=1, level="easy")
    titles = " ".join(sitting.give("more stories") for _ in range(8))
    assert all(story.title in titles for story in sitting.pack.stories.values())
    told = []
    for _ in range(31):
        sitting.give("surprise me")
        told.append(sitting.state.voyage.story)
    assert len(set(told[:30])) == 30
    assert told[30] != told[29]


def test_the_first_voyage_teaches_and_the_second_does_not():
    sitting = Sitting(level="easy").play_until(Moment.AGAIN)
    lesson = sitting.pack.lines["teach_island"].wordings[0]
    sitting.give("again")
    assert sitting.moment is Moment.READY
    assert sitting.play_until(Moment.AGAIN).transcript.count(lesson) == 1


def test_the_logbook_counts_a_streak_and_suggests_the_next_level():
    sitting = Sitting(level="easy").play_until(Moment.AGAIN)
    assert '"normal"' not in sitting.said
    sitting.give("yes")
    assert '"normal"' in sitting.play_until(Moment.AGAIN).said
    treasure = sitting.pack.stories[sitting.state.voyage.story].treasure
    assert treasure in sitting.give("read the logbook")
    sitting.give("normal", "yes")
    assert (sitting.state.voyage.level, sitting.state.logbook.standing().best_streak) == (
        "normal",
        2,
    )


def test_the_challenge_grows_with_a_win_and_starts_again_after_a_loss():
    sitting, lengths = Sitting(variant="challenge"), []
    for memory in (True, True, False, True):
        lengths.append(len(sitting.game.card.elements))
        sitting.play_until(Moment.AGAIN, memory).give("yes")
    assert lengths == [4, 5, 6, 4]


def test_a_saved_voyage_is_offered_and_recapped():
    voyage = under_way()
    sitting = launch(voyage)
    recap = sitting.give("yes")
    assert sitting.state.voyage == voyage
    assert f"{voyage.holder.name}'s turn" in recap
    assert f"{voyage.game.sails} sails" in recap
    sitting.play_until(Moment.AGAIN).give("again")
    assert sitting.names == ["Ana", "Ben"]


def test_after_a_long_break_a_new_map_is_offered_instead():
    voyage = under_way()
    fresh, old = launch(voyage, long_break=True), launch(voyage, long_break=True)
    fresh.give("yes")
    old.give("no")
    assert (fresh.moment, fresh.state.voyage.story) == (Moment.READY, voyage.story)
    assert old.state.voyage == voyage


def test_a_box_asks_whether_it_is_the_saved_crew():
    options = {"venue": Venue.BOX, "players": ["Ana", "Ben"], "speed": 2, "level": "expert"}
    same, new = launch(**options), launch(**options)
    assert "Ana and Ben" in same.said
    same.give("yes")
    new.give("no")
    assert (same.moment, same.state.settings.speed) == (Moment.STORY, 2)
    assert (new.moment, new.state.settings.speed, new.state.settings.players) == (
        Moment.CREW,
        1,
        (),
    )
    assert (new.state.visiting, new.remembered) == (True, {})


def test_a_box_sleeps_after_a_long_silence_and_a_laptop_pauses():
    box, laptop = Sitting(venue=Venue.BOX), Sitting(venue=Venue.ALOUD)
    box.give(Signal.LONG_SILENCE)
    laptop.give(Signal.LONG_SILENCE)
    assert (box.reply.last, laptop.reply.last, laptop.moment) == (True, False, Moment.PAUSED)


def test_a_misheard_no_to_the_saved_voyage_loses_nothing():
    voyage = under_way()
    sitting = launch(voyage)
    assert "Ana and Ben" in sitting.said
    sitting.give("no", "three", "carry on")
    assert (sitting.moment, sitting.state.voyage) == (Moment.DECIDE, voyage)


def test_back_to_normal_asks_for_the_level_again_and_keeps_the_crew():
    sitting = launch(crew=3, level="expert").play_until(Moment.DECIDE)
    crew = sitting.names
    sitting.give("back to normal")
    sitting.play_until(Moment.AGAIN).give("again")
    assert sitting.moment is Moment.LEVEL
    assert sitting.play_until(Moment.READY).names == crew


def test_a_level_may_be_named_in_any_words_before_the_crew():
    sitting = Sitting(state={"seeded": False})
    sitting.give("hard")
    assert (sitting.remembered, sitting.moment) == ({"level": "expert"}, Moment.CREW)


def test_chosen_islands_are_named_once():
    sitting = Sitting(state={"seeded": False})
    said = sitting.give("the Cinnamon Islands") + sitting.give("just play")
    assert said.lower().count("cinnamon islands") == 1
