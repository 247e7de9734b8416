"""The game's own listener and its peers. Each turns a clip into the intents that it heard."""

import json
import re
from functools import cache, partial

import numpy as np
from tokenizers import Tokenizer

from isla_voice.engines.asr.whisper import WhisperRecogniser, load_model, view
from isla_voice.engines.listening import open_listener
from isla_voice.hearing.listener import prompt_for
from isla_voice.hearing.whisper.features import log_mel
from isla_voice.language.phrasebook import Phrasebook
from isla_voice.messages import Command
from isla_voice.packs.loading import load_pack
from isla_voice.sound.samples import HEARING_RATE
from isla_voice.storage.models import ModelStore
from tests.support.models import WHISPER, model


class Game:
    """The pipeline that the microphone feeds, with the shipped settings."""

    name = "Isla Voice"

    def __init__(self):
        self._recogniser = cache(partial(WhisperRecogniser, model(WHISPER)))
        self._listener = cache(self._open)

    def hear(self, clip):
        listener = self._listener(clip.language, _phrasebook(clip))
        listener.expect(prompt_for(_intents(clip), bool(clip.expect or clip.phrases)))
        verdicts = listener.feed(clip.samples) + listener.flush()
        return [verdict.intent for verdict in verdicts if isinstance(verdict, Command)]

    def _open(self, language, phrasebook):
        return open_listener(self._recogniser(language), phrasebook)


class StockWhisper:
    """whisper-tiny with its usual 30 second window, and the game's own text matching."""

    name = "Stock Whisper"

    def __init__(self):
        folder = model(WHISPER)
        self._model = load_model(folder)
        self._tokens = Tokenizer.from_file(folder / "tokenizer.json").compile()

    def hear(self, clip):
        sound = view(log_mel(clip.samples, 30)[None])
        start = ["startoftranscript", clip.language, "transcribe", "notimestamps"]
        prompt = [f"<|{token}|>" for token in start]
        (result,) = self._model.generate(sound, [prompt], beam_size=1, max_length=120)
        text = self._tokens.decode(result.sequences_ids[0])
        command = _phrasebook(clip).match(text, _intents(clip))
        return [command.intent] if command else []


class PocketSphinx:
    """Its English model, with a grammar of the phrases whose words it knows."""

    name = "PocketSphinx"

    def __init__(self):
        from pocketsphinx import Decoder

        self._decoder = Decoder(lm=None, loglevel="FATAL")
        self._grammar = None

    def hear(self, clip):
        decoder = self._decoder
        spoken = _spoken(clip, decoder.lookup_word)
        if spoken != self._grammar:
            self._grammar = spoken
            rule = " | ".join(spoken)
            decoder.add_jsgf_string("game", f"#JSGF V1.0; grammar game; public <phrase> = {rule};")
            decoder.activate_search("game")
        decoder.start_utt()
        decoder.process_raw(_pcm(clip), full_utt=True)
        decoder.end_utt()
        best = decoder.hyp()
        return [spoken[best.hypstr]] if best and best.hypstr in spoken else []


class PlainVosk:
    """Vosk with a grammar of the phrases and no check on it. It needs an English model."""

    name = "Plain Vosk"

    def __init__(self):
        import vosk

        vosk.SetLogLevel(-1)
        self._model = vosk.Model(str(_english_vosk()[0].path))
        self._decoder = cache(
            lambda grammar: vosk.KaldiRecognizer(self._model, HEARING_RATE, grammar)
        )

    def hear(self, clip):
        spoken = _spoken(clip, lambda word: self._model.vosk_model_find_word(word) >= 0)
        decoder = self._decoder(json.dumps([*spoken, "[unk]"], ensure_ascii=False))
        decoder.AcceptWaveform(_pcm(clip))
        text = json.loads(decoder.FinalResult())["text"]
        return [spoken[text]] if text in spoken else []


def peers():
    return [StockWhisper, PocketSphinx, *([PlainVosk] if _english_vosk() else [])]


def _english_vosk():
    return ModelStore.default().find("vosk", "en")


def _phrasebook(clip):
    return _open_phrasebook(clip.language, clip.phrases, clip.decides)


@cache
def _open_phrasebook(language, phrases, decides):
    pack = load_pack(language)
    if decides:
        return Phrasebook.of(pack, {"keep": phrases[:1], "discard": phrases[1:2]})
    return Phrasebook.listing(phrases, pack.manners) if phrases else Phrasebook.of(pack)


def _intents(clip):
    return clip.expect or _phrasebook(clip).intents


def _spoken(clip, knows):
    """The intent of each phrase that a grammar can hold, by its words."""
    phrases = _phrasebook(clip).phrases(_intents(clip))
    worded = {tuple(re.findall(r"[\w']+", text.lower())): c.intent for text, c in phrases.items()}
    return {" ".join(words): intent for words, intent in worded.items() if all(map(knows, words))}


def _pcm(clip):
    return (clip.samples.clip(-1, 1) * 32767).astype(np.int16).tobytes()
