import pytest

from isla_voice.awaiting import run_blocking
from isla_voice.engines.asr.vosk import VoskRecogniser
from isla_voice.engines.listening import open_listener
from isla_voice.faults import Fault
from isla_voice.language.phrasebook import Phrasebook
from isla_voice.messages import Command, Signal
from tests.support.korean import SPEAKER, WORDS, korean_pack
from tests.support.models import korean_vosk
from tests.support.talkers import silence

pytestmark = pytest.mark.slow

KEEP = WORDS["keep"]


@pytest.fixture(scope="module")
def vosk():
    return VoskRecogniser(korean_vosk())


def recognise(vosk, sound, phrases):
    return run_blocking(vosk.recognise(sound, phrases))


def hear(vosk, text):
    listener = open_listener(vosk, Phrasebook.of(korean_pack()))
    return listener.feed(SPEAKER.say(text)) + listener.flush()


@pytest.mark.parametrize("intent", ["keep", "fire"])
def test_a_command_passes_the_same_checks_as_with_whisper(vosk, intent):
    assert hear(vosk, WORDS[intent]) == [Command(intent)]


@pytest.mark.parametrize("text", ["감사합니다", f"우리 {KEEP} 오늘 회사에 갑니다"])
def test_other_speech_and_a_sentence_around_a_command_are_talk(vosk, text):
    assert hear(vosk, text) == [Signal.TALK]


def test_the_grammar_finds_its_phrase_through_punctuation(vosk):
    heard = recognise(vosk, SPEAKER.say(KEEP), [WORDS["fire"], f"{KEEP}!"])
    assert heard.phrases[f"{KEEP}!"] > 0.85


def test_a_phrase_with_a_word_that_the_model_lacks_is_named_and_never_matched(vosk):
    phrase = f"{KEEP} zzyzx"
    assert vosk.unknown_words([KEEP, phrase, "Zzyzx!"]) == ["zzyzx"]
    assert recognise(vosk, SPEAKER.say(KEEP), [phrase]).phrases == {}


@pytest.mark.parametrize("phrases", [[], ['"\\'], [KEEP]])
def test_no_sound_and_an_empty_grammar_do_not_kill_the_process(vosk, phrases):
    assert recognise(vosk, silence(0), phrases).phrases == {}


def test_a_folder_that_holds_no_model_is_a_fault(tmp_path):
    with pytest.raises(Fault, match="model_damaged"):
        VoskRecogniser(tmp_path)
