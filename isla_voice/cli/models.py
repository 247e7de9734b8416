"""List, fetch and remove speech models."""

import argparse
from functools import partial

from isla_voice.cli.options import add_actions, pack_for_messages
from isla_voice.engines.factory import fetch
from isla_voice.language import wording
from isla_voice.storage.models import ModelStore

_EXAMPLES = """\
examples:
  isla models list
  isla models get vosk-model-small-en-us-0.15
  isla models remove en_GB-cori-high

ISLA_MODELS names another folder for the models. `get` uses the network. So does any
command that needs a recogniser or a voice and finds none installed."""


def describe(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLES
    for action in add_actions(parser, _list, _get, _remove)[1:]:
        action.add_argument("name", metavar="NAME", help="a name from `isla models list`")


def _list(flags: argparse.Namespace) -> None:
    """Show the models, and which are installed."""
    store, word = ModelStore.default(), partial(wording.word, pack_for_messages(flags))
    installed = {model.name: model for model in store.installed()}
    for name in {**installed, **store.catalogue}:
        model = store.catalogue.get(name) or installed[name]
        state = "installed" if name in installed else "absent"
        usable = model.language or model.kind in ("whisper", "kokoro")
        facts = {
            "name": name,
            "state": word(f"model_state_{'damaged' if store.is_damaged(name) else state}"),
            "purpose": word(
                f"model_purpose_{model.kind if usable else 'unknown'}", language=model.language
            ),
        }
        if listing := store.catalogue.get(name):
            facts |= {"megabytes": str(listing.megabytes), "licence": listing.licence}
        print(word("model_row_listed" if listing else "model_row", **facts))
    print(word("models_folder", folder=store.folders[0]))


def _get(flags: argparse.Namespace) -> None:
    """Download a model, or repair a damaged one."""
    store, word = ModelStore.default(), partial(wording.word, pack_for_messages(flags))
    name = store.spelling(flags.name)
    if not store.is_intact(name):
        fetch(store, name, lambda line, **details: print(word(line, **details), flush=True))
    print(word("model_ready", name=name))
    if name in store.catalogue and store.catalogue[name].kind == "kokoro":
        print(word("voice_must_be_chosen", name=name))


def _remove(flags: argparse.Namespace) -> None:
    """Delete a model."""
    store = ModelStore.default()
    store.remove(name := store.spelling(flags.name))
    print(wording.word(pack_for_messages(flags), "model_removed", name=name))


run = _list  # With no action.
