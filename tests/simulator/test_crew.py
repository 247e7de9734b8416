import pytest

from isla_voice.faults import Fault
from isla_voice.messages import Command
from isla_voice.packs.loading import load_pack
from isla_voice.simulator.crew import Crew, follow

OTHER_WORDS = load_pack().phrases[Command("discard")][1]
SIGHTING = (
    {"event": "card", "elements": ["volcano"]},
    {"event": "token", "kind": "element", "element": "raft"},
    {"event": "prompt", "kind": "call"},
    "island in sight",
    {"event": "heard", "intent": "island_in_sight"},
    {"event": "prompt", "kind": "decide"},
    "throw it back",
)


def converse(*script):
    """Give the crew each event, and check that it then says each text."""
    said = []
    crew = Crew(load_pack(), lambda text, _: said.append(text) or 1)
    for step, line in enumerate(script):
        if isinstance(line, str):
            crew.act(now=10 * step)
            assert said.pop() == line
        else:
            crew.notice(line, now=10 * step)
    return crew


def test_a_crew_that_gets_no_answer_tries_other_words():
    assert converse(*SIGHTING, OTHER_WORDS).repeats == 1


def test_a_misheard_decision_is_undone_and_made_again():
    crew = converse(
        *SIGHTING,
        {"event": "heard", "intent": "keep"},
        {"event": "token", "kind": "element", "element": "volcano"},
        {"event": "prompt", "kind": "call"},
        "undo that",
        {"event": "heard", "intent": "undo"},
        {"event": "prompt", "kind": "decide"},
        "throw it back",
    )
    assert crew.mistaken == ["keep"]


@pytest.mark.parametrize(("guess", "answer"), [("throw it back", "yes"), ("keep it", OTHER_WORDS)])
def test_only_a_right_guess_gets_a_yes(guess, answer):
    question = {"event": "said", "text": f'Did you say "{guess}"?'}
    converse(*SIGHTING, question, {"event": "prompt", "kind": "clarify"}, answer)


def test_a_crew_that_is_never_understood_gives_up():
    crew = converse(*SIGHTING)
    with pytest.raises(Fault, match="demo_not_understood"):
        [crew.act(now) for now in range(100, 1000)]


def test_half_written_events_wait_for_their_end(tmp_path):
    log = tmp_path / "events"
    log.write_text('{"event": "said"}\n{"event": ')
    news = follow(log)
    assert next(news) == [{"event": "said"}]
    with log.open("a") as file:
        file.write('"prompt"}\n')
    assert [next(news), next(news)] == [[{"event": "prompt"}], []]
    news.close()


def test_at_a_brisk_pace_one_decision_leads_to_the_next_and_can_still_be_undone():
    volcano = {"event": "token", "kind": "element", "element": "volcano"}
    decide = {"event": "prompt", "kind": "decide"}
    converse(
        *(*SIGHTING[:2], decide, "throw it back", {"event": "heard", "intent": "keep"}),
        *(volcano, decide, "undo that", {"event": "heard", "intent": "undo"}),
        *(decide, "throw it back", {"event": "heard", "intent": "discard"}),
        *(volcano, decide, "keep it"),
    )
