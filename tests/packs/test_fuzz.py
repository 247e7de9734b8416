"""Damages a good pack at random. For a long run, set ISLA_FUZZ_ROUNDS."""

import datetime
import os
import random
import shutil
import tomllib

import pytest
import tomlkit

from isla_voice.faults import Fault
from isla_voice.language.phrasebook import Phrasebook
from isla_voice.language.wording import describe
from isla_voice.packs.loading import languages_of, load_pack
from isla_voice.rules.cards import invent
from tests.support.packs import FORMAT_1, check

ROUNDS = int(os.environ.get("ISLA_FUZZ_ROUNDS", "60"))
WORDS = ["", " ", "banjo", "bugle", "easy", "story", "throw_back", "language", "[key]", "a b", "?"]
WORDS += ["{element}", "{story}", "{0}", "{a.b}", "{", "../..", "*", "(", "İ", "wordings", "theme"]
ODDITIES = [0, 1, 2, 3, -1, 51, 10**30, 1.5, float("nan"), True, datetime.date(2000, 1, 1), [], {}]


def oddity(luck):
    word = luck.choice(WORDS)
    value = luck.choice([word, word, luck.choice(ODDITIES)])
    return luck.choice([value, value, value, [value], {luck.choice(WORDS): value}])


def altered(value, luck):
    if not (value and isinstance(value, dict | list)) or luck.random() < 0.05:
        return oddity(luck)
    key = luck.choice(list(value) if isinstance(value, dict) else range(len(value)))
    roll = luck.random()
    if roll < 0.1:
        del value[key]
    elif roll < 0.25 and isinstance(value, dict):
        value[luck.choice(WORDS)] = value[key]
    else:
        value[key] = altered(value[key], luck)
    return value


def damage(path, luck):
    data, roll = path.read_bytes(), luck.random()
    if roll < 0.05:
        path.unlink()
    elif roll < 0.1:
        (path.parents[0] / "de").mkdir(exist_ok=True)
        path.rename(path.parents[0] / "de" / path.name)
    elif roll < 0.25 or path.suffix != ".toml":
        at = luck.randrange(min(len(data), 60) if path.suffix == ".wav" else len(data))
        path.write_bytes(data[:at] + luck.randbytes(luck.randrange(3)) + data[at + 1 :])
    elif isinstance(table := altered(tomllib.loads(data.decode()), luck), dict):
        path.write_bytes(tomlkit.dumps(table).encode())


def assert_playable(pack):
    assert Phrasebook.of(pack).phrases(["keep"])
    assert all(pack.phrases.values())
    assert pack.stories
    for rules in pack.components.levels.values():
        for card in (*rules.cards, invent(pack.components, rules, seed=1)):
            assert len(set(card.elements) & set(rules.elements)) >= rules.keep
            assert {*card.elements, *card.distractions} <= pack.things.keys()
            assert not card.id or card.id in pack.islands


@pytest.mark.slow
def test_a_damaged_pack_is_playable_or_else_refused_and_explained(tmp_path):
    refused = 0
    for seed in range(ROUNDS):
        luck, root = random.Random(seed), shutil.copytree(FORMAT_1, tmp_path / str(seed))
        for path in luck.sample(sorted(root.rglob("*.*")), luck.choice([1, 1, 2, 4])):
            damage(path, luck)
        try:
            problems = check(root)
        except Fault as fault:
            problems = [describe(load_pack(), fault)]
        try:
            for language in languages_of(root):
                assert_playable(load_pack(language, root))
        except Fault:
            refused += 1
            assert problems, f"Seed {seed} is refused, but the check finds nothing."
        shutil.rmtree(root)
    assert 0 < refused < ROUNDS
