import re

import pytest

from isla_voice import shipped
from isla_voice.faults import Fault
from isla_voice.storage.models import ModelStore


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("ISLA_MODELS", str(tmp_path))
    return ModelStore.default()


def drop(store, *names):
    for name in names:
        file = store.folders[0] / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch()


def found(store, kind, language):
    return [model.name for model in store.find(kind, language)]


@pytest.mark.parametrize("language", ["en", "fr", "es"])
@pytest.mark.parametrize("kind", ["whisper", "vosk", "piper"])
def test_the_catalogue_has_each_kind_for_each_language(store, kind, language):
    assert store.recommended(kind, language).licence


def test_every_download_is_pinned_and_encrypted(store):
    for listing in store.catalogue.values():
        for download in listing.files:
            assert listing.source.startswith("https://")
            assert re.fullmatch("sha256:[0-9a-f]{64}|md5:[0-9a-f]{32}", download.checksum)


def test_the_checkout_is_searched_too_unless_the_models_are_moved(store, tmp_path, monkeypatch):
    assert store.folders == (tmp_path,)
    monkeypatch.delenv("ISLA_MODELS")
    assert ModelStore.default().folders[1:] == (shipped.MODELS,)


@pytest.mark.parametrize(
    ("file", "kind", "language", "path"),
    [
        ("vosk-model-small-fr-0.22/am/final.mdl", "vosk", "fr", "vosk-model-small-fr-0.22"),
        ("vosk-model-pt-0.3/final.mdl", "vosk", "pt", "vosk-model-pt-0.3"),
        ("vosk-model-de/vosk-model-de/am/final.mdl", "vosk", "de", "vosk-model-de/vosk-model-de"),
        ("de_DE-eva-low.onnx", "piper", "de", "de_DE-eva-low.onnx"),
        ("voices/de_DE-eva-low.onnx", "piper", "de", "voices/de_DE-eva-low.onnx"),
        ("whisper-base/model.bin", "whisper", "it", "whisper-base"),
    ],
)
def test_a_dropped_model_is_found(store, tmp_path, file, kind, language, path):
    drop(store, file)
    assert [model.path for model in store.find(kind, language)] == [tmp_path / path]


def test_a_model_serves_only_its_own_language(store):
    drop(store, "vosk-model-small-fr-0.22/am/final.mdl", "es_ES-davefx-medium.onnx")
    assert found(store, "vosk", "es") == found(store, "piper", "fr") == []


def test_clutter_is_not_a_model(store):
    drop(store, "._en_US-john-medium.onnx", "notes.txt", "vosk-model-en/README")
    assert store.installed() == []


def test_the_catalogues_default_comes_first(store):
    default = store.recommended("piper", "en").name
    drop(store, "en_AU-a-low.onnx", "en_GB-cori-high.onnx", f"{default}.onnx")
    assert found(store, "piper", "en") == [default, "en_GB-cori-high", "en_AU-a-low"]


def test_removing_a_voice_takes_both_its_files_and_no_others(store, tmp_path):
    drop(store, "v/de_DE-a-low.onnx", "v/de_DE-a-low.onnx.json", "v/de_DE-b-low.onnx")
    store.remove("de_DE-a-low")
    assert [file.name for file in (tmp_path / "v").iterdir()] == ["de_DE-b-low.onnx"]


@pytest.mark.parametrize("name", ["..", ".", "", "notes", "whisper-tiny"])
def test_only_a_model_can_be_removed(tmp_path, store, name):
    inner = ModelStore([tmp_path / "models"], store.catalogue)
    drop(inner, "notes/mine.txt")
    with pytest.raises(Fault, match="model_not_installed"):
        inner.remove(name)
    assert (tmp_path / "models/notes/mine.txt").exists()
