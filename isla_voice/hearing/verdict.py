"""Whether what a recogniser heard is a command, a near miss or talk.

Scores find a command that the transcript misspells. The transcript exposes the debate that
scores would let through, since "don't keep it" fits "keep it" all too well.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from isla_voice.hearing.stakes import (
    DISTINCTIVE,
    URGENT,
    Strictness,
    guessed,
    is_answer,
    is_awaited_shout,
    is_decision,
    is_short,
    is_urgent,
    opposes,
    strictness,
)
from isla_voice.intents import CALLS, Intent
from isla_voice.language.interpreter import is_for_good
from isla_voice.language.phrasebook import Phrasebook
from isla_voice.language.similarity import in_common, likeness
from isla_voice.language.spelling import is_question
from isla_voice.messages import Command, Input, Meaning, NearMiss, Opinion, Prompt, Signal
from isla_voice.ports.speech import Recognition

_NEARLY = -1.5  # A score from here up to 0 is worth asking about.
_ENOUGH_FOR_A_CALL = -0.75  # Asking about one would cost more than being wrong.
# For what cannot be undone. Noise is often written as "yeah" or "go on".
_ENOUGH_FOR_GOOD, _ENOUGH_FOR_GOOD_IF_UNTAUGHT = 1.0, 2.5
# For a move that the transcript does not spell. A long wording scores for whatever part was said.
_A_LETTER_OF_A_MOVE, _ENOUGH_FOR_ANY_MOVE = 0.65, 10.0
_CLEAR_LEAD = 1.0  # Over the next command. A wrong hearing costs far more than a missed one.
_SPELT_ALIKE, _NEIGHBOURLY = 80, 40  # Percent.
_MOST_LETTERS = 0.7
# A mishearing may be this many times as long as the phrase, and this many letters more.
_STRETCH, _SLACK = 1.3, 5
_SENTENCE = 5  # Words. One of so many is often misheard as a doubt.

# Scores. A wording must do so much better if nobody was asked for it, if it is a short word that
# the game does not teach, or if the transcript does not spell it and it is short or a decision.
_UNASKED, _UNTAUGHT, _UNSPELT_WORD, _UNSPELT_DECISION = 2.0, 4.0, 1.2, 2.5
_BY_CHANCE, _DESPITE_EXTRAS = 1.5, 6.0
_MADE_TO_FIT = 5.0  # A transcript scores about so much above a wording that sounds the same.
_MOST_EXTRAS = 2  # Words.
_CLAUSE_ENDS = re.compile("[.,;!¡]")


def judge(heard: Recognition, phrasebook: Phrasebook, prompt: Prompt, chance: float = 0) -> Input:
    """Where a wording may well fit by `chance`, all but a set phrase must do so much better."""
    written = meaning_of(heard.transcript, phrasebook, prompt)
    scores = _scores(heard, written, phrasebook, prompt, chance)
    ranked = sorted(scores, key=lambda command: -scores[command])
    if not ranked or scores[ranked[0]] < _NEARLY:
        return _by_spelling(heard.transcript, phrasebook, phrasebook.phrases(prompt.listens))
    best = ranked[0]
    if not isinstance(best, Command):
        return best if scores[best] >= 0 else Signal.TALK
    contested = any(scores[best] - scores[rival] < _CLEAR_LEAD for rival in ranked[1:])
    # Any rising voice earns a question mark, so it counts only against a decision, or a call
    # whose words are different too: "are we under attack?"
    reworded = best.intent in CALLS and best != written and not is_answer(best, prompt)
    asked = is_question(heard.transcript) and (
        is_decision(best)
        or (reworded and _spells(phrasebook.wordings(best), heard.transcript, phrasebook))
    )
    taught = phrasebook.match(_stated(heard.transcript), prompt.listens) == best
    proven = scores[best] >= _needed(best, prompt, taught)
    if best.intent == Intent.QUIT and is_for_good(best.intent, prompt) and scores[best] >= 0:
        # No voice could open the game again, so all but a whole phrase is asked about.
        short = is_short("".join(phrasebook.manners.gist(heard.transcript)), phrasebook)
        return best if taught and proven and not short else NearMiss(best, well_heard=True)
    faint = not proven or (
        best != written and _is_unproven_move(best, heard, phrasebook, prompt, alone=not chance)
    )
    return NearMiss(best) if faint or contested or asked else best


def judge_window(heard: Recognition, phrasebook: Phrasebook, prompt: Prompt) -> Input:
    """Talk has a window every second, so a phrase that fits one by chance must not count.

    But a window's edge may catch a word of someone else's, which an utterance's would not.
    """
    written = meaning_of(heard.transcript, phrasebook, prompt)
    if not (isinstance(written, Command) and is_answer(written, prompt)):
        heard = replace(heard, transcript=_without_extras(heard, phrasebook, prompt))
    verdict = judge(heard, phrasebook, prompt, _BY_CHANCE)
    # "Are we nearly there?" is for the Captain only when it is all that anyone says.
    meant_for_him = is_answer(verdict, prompt) or phrasebook.match(heard.transcript, prompt.listens)
    return verdict if meant_for_him or not prompt.expects else Signal.TALK


def against_debate(decision: Input, heard: Recognition, debate: Recognition) -> Input:
    """The sound gives away a "should we keep it?" that was written as "so we keep it" instead."""
    for words, rival in debate.scores.items():
        # A transcript misspells a word far more often than it leaves one out.
        misspelt = len(words.split()) <= len(heard.transcript.split())
        own = max([heard.transcript_score - _MADE_TO_FIT * misspelt, *heard.scores.values()])
        if rival > max(0, own - _CLEAR_LEAD) and isinstance(decision, Command):
            return NearMiss(decision, well_heard=True)
    return decision


@lru_cache(maxsize=512)  # It takes milliseconds, and each transcript is asked about twice.
def meaning_of(transcript: str, phrasebook: Phrasebook, prompt: Prompt) -> Meaning | None:
    """A recogniser's question mark may be only a rising voice, so a set phrase outlives it."""
    return (
        phrasebook.understand(transcript, prompt)
        or phrasebook.match(_stated(transcript), prompt.listens)
        or _urgent_clause(transcript, phrasebook, prompt)
    )


def wording_of(verdict: Input, heard: Recognition, phrasebook: Phrasebook, prompt: Prompt) -> str:
    """The transcript if that spells the verdict, and otherwise the phrase that did best for it."""
    meant = guessed(verdict)
    if meaning_of(heard.transcript, phrasebook, prompt) == meant:
        return heard.transcript
    own = (each for each in heard.scores if meaning_of(each, phrasebook, prompt) == meant)
    return max(own, key=heard.scores.__getitem__, default=heard.transcript)


def misspells(transcript: str, phrase: str, phrasebook: Phrasebook) -> bool:
    """Whether it is spelt much like `phrase`, and holds no more than that."""
    said, letters = phrasebook.sound(transcript), phrasebook.sound(phrase)
    as_many = len(phrasebook.words(transcript)) == len(phrasebook.words(phrase))
    return (as_many or len(said) <= len(letters)) and likeness(letters, said) >= _SPELT_ALIKE


def _is_unproven_move(
    command: Command, heard: Recognition, phrasebook: Phrasebook, prompt: Prompt, alone: bool
) -> bool:
    wording = wording_of(command, heard, phrasebook, prompt)
    if strictness(command, wording, phrasebook) is not Strictness.MOVE:
        return False
    letters = max(len(phrasebook.sound(wording)), DISTINCTIVE * is_decision(command))
    needed = min(_A_LETTER_OF_A_MOVE * letters, _ENOUGH_FOR_ANY_MOVE)
    if alone and is_decision(command) and wording in phrasebook.wordings(command):
        needed /= 2  # The set phrases are few, and a whole utterance seldom fits one by chance.
    # What fits the opposite too proves nothing: "on le garde" and "on le jette" begin alike.
    opposite = (
        score
        for phrase, score in heard.scores.items()
        if opposes(meaning_of(phrase, phrasebook, prompt), command)
    )
    return heard.scores.get(wording, 0) - max([0, *opposite]) < needed


def _needed(command: Command, prompt: Prompt, taught: bool) -> float:
    if is_for_good(command.intent, prompt):
        return _ENOUGH_FOR_GOOD if taught else _ENOUGH_FOR_GOOD_IF_UNTAUGHT
    return _ENOUGH_FOR_A_CALL if is_awaited_shout(command, prompt) else 0


def _scores(
    heard: Recognition, written: Meaning | None, book: Phrasebook, prompt: Prompt, chance: float
) -> dict[Input, float]:
    """The best score of each thing that may have been meant."""
    transcript, phrases = heard.transcript, book.phrases(prompt.listens)
    taught = book.match(_stated(transcript), prompt.listens)
    # A word that is said alone is often written as its neighbour: "step" for "stop".
    one_word = not chance and len(book.words(transcript)) == 1
    scores: dict[Input, float] = {}
    for phrase, score in heard.scores.items():
        meant: Input = meaning_of(phrase, book, prompt) or phrases.get(phrase) or Signal.TALK
        alike = likeness(book.sound(phrase), book.sound(transcript))
        neighbour = one_word and phrase in phrases and alike >= _NEIGHBOURLY
        if strictness(meant, phrase, book) > Strictness.HARMLESS and not is_awaited_shout(
            meant, prompt
        ):
            score -= 0 if meant == written and taught else chance
            unspelt = is_short(phrase, book) and book.sound(phrase) != book.sound(transcript)
            score -= _UNSPELT_WORD * (unspelt and not (neighbour or is_decision(meant)))
        if meant != written:
            score -= _if_unwritten(meant, prompt, alike, neighbour)
        if score >= _NEARLY - _CLEAR_LEAD and (
            meant == written or _could_be(phrase, meant, transcript, book)
        ):
            scores[meant] = max(score, scores.get(meant, score))
    # Doubtful words are no rival to the command that they misspell: "keepers".
    if not written or (isinstance(written, NearMiss) and scores.get(written.guess, -1) >= 0):
        return scores
    score = heard.transcript_score
    if not (
        taught or is_awaited_shout(written, prompt) or _urgent_clause(transcript, book, prompt)
    ):
        # Noise is often written as a few short words, and many of those are everyday answers.
        hinted = book.sound(transcript) in map(book.sound, book.hints.listed(prompt.expects))
        score -= _UNTAUGHT * (is_short(transcript, book) and not hinted)
        score -= chance + _if_unasked(written, prompt)
    return scores | {written: max(score, scores.get(written, score))}


def _if_unwritten(meant: Input, prompt: Prompt, alike: float, neighbour: bool) -> float:
    """What a wording loses when the transcript means something else, or nothing."""
    if is_decision(meant) or isinstance(meant, Opinion):
        return _UNSPELT_DECISION
    loss = _if_unasked(meant, prompt) / (2 if neighbour else 1)
    unmakes_decision = meant == Command(Intent.UNDO) and alike < _SPELT_ALIKE
    return loss + _UNSPELT_DECISION if unmakes_decision else loss


def _if_unasked(meant: Input, prompt: Prompt) -> float:
    return 0 if is_answer(meant, prompt) else _UNASKED


def _stated(transcript: str) -> str:
    return transcript.replace("?", " ").replace("¿", " ")


def _urgent_clause(transcript: str, phrasebook: Phrasebook, prompt: Prompt) -> Command | None:
    """As in "Fire! Go on, Ben"."""
    urgent = [intent for intent in prompt.listens if intent in URGENT]
    for clause in _CLAUSE_ENDS.split(transcript) if urgent else ():
        command = phrasebook.match(clause, urgent)
        if command and is_urgent(command, clause, phrasebook):
            return command
    return None


def _without_extras(heard: Recognition, phrasebook: Phrasebook, prompt: Prompt) -> str:
    """The transcript, or a harmless phrase that scores well and is nearly all of it."""
    transcript = heard.transcript
    for phrase, score in heard.scores.items():
        meant = meaning_of(phrase, phrasebook, prompt)
        harmless = strictness(meant, phrase, phrasebook) is Strictness.HARMLESS
        few = len(phrasebook.words(transcript)) - len(phrasebook.words(phrase)) <= _MOST_EXTRAS
        if (
            harmless
            and few
            and score >= _DESPITE_EXTRAS
            and not phrasebook.manners.doubts(transcript)
        ):
            transcript = phrase
    return transcript


def _could_be(phrase: str, meant: Input, transcript: str, phrasebook: Phrasebook) -> bool:
    """Whether `transcript` is a mishearing of `phrase`, and not a sentence around it."""
    said, letters = phrasebook.manners.gist(transcript), phrasebook.sound(phrase)
    only_fillers = said and all(map(phrasebook.manners.is_filler, said))
    if only_fillers and (is_decision(meant) or set(said) < set(phrasebook.words(phrase))):
        return False  # "Captain" alone fits "keep it, Captain" well.
    wordings = (phrase, *(phrasebook.wordings(meant) if isinstance(meant, Command) else ()))
    too_long = len("".join(said)) > _STRETCH * len(letters) + _SLACK
    adds_words = any(
        len(said) > len(words if words[1:] else phrasebook.words(phrase))
        and in_common(said, words) == len(words)
        for words in map(phrasebook.words, wordings)
    )
    adds_words &= not any(
        misspells(text, phrase, phrasebook) for text in (transcript, " ".join(said))
    )
    doubts = phrasebook.manners.doubts(transcript) - phrasebook.manners.doubts(phrase)
    if not is_decision(meant):  # A doubt may then be a misheard word, or a piece of one.
        short = len(phrasebook.words(phrase)) < _SENTENCE
        doubts = {doubt for doubt in doubts if short and doubt not in letters}
    return not (too_long or adds_words or (doubts and _spells(wordings, transcript, phrasebook)))


def _spells(wordings: Sequence[str], transcript: str, phrasebook: Phrasebook) -> bool:
    """A transcript that holds little of the command is a guess at noise, and so are its doubts."""
    return any(
        in_common(letters, phrasebook.sound(transcript)) >= _MOST_LETTERS * len(letters)
        for letters in map(phrasebook.sound, wordings)
    )


def _by_spelling(transcript: str, phrasebook: Phrasebook, phrases: dict[str, Command]) -> Input:
    """A filler spoils every phrase's score, so "okay, heap it" can only be caught this way."""
    gist = "".join(phrasebook.manners.gist(transcript))
    if gist != phrasebook.sound(transcript):
        for phrase, command in phrases.items():
            alike = likeness(gist, phrasebook.sound(phrase)) >= _SPELT_ALIKE
            if alike and _could_be(phrase, command, transcript, phrasebook):
                return NearMiss(command)
    return Signal.TALK
