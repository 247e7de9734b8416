"""Rebuild the sounds in audio/: all of them, or those that are named."""

import argparse

import soundfile

from isla_voice.shipped import AUDIO
from scripts.sounds.catalogue import RECIPES
from scripts.sounds.signals import RATE


def main() -> None:
    recipes = {recipe.name: recipe for recipe in RECIPES}
    parser = argparse.ArgumentParser(prog="python -m scripts.sounds", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="a sound, such as parrot")
    names = parser.parse_args().names or recipes
    if unknown := [name for name in names if name not in recipes]:
        parser.error(f"there is no sound named {unknown[0]}. Choose from: {', '.join(recipes)}")
    for name in names:
        # FLAC, since a lossy codec smears the ends of a loop and never writes the same bytes twice.
        path = AUDIO / f"{name}.flac"
        soundfile.write(path, recipes[name].render(), RATE, subtype="PCM_16")
        print(path.name)


if __name__ == "__main__":
    main()
