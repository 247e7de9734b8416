from io import BytesIO

import pytest
from matplotlib.image import imsave

from isla_voice.lint.report import review
from isla_voice.packs import formats, starter
from isla_voice.packs.installed import install
from isla_voice.packs.loading import load_pack
from tests.support.packs import make_pack

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle r="1"/></svg>'


def photo(kind):
    imsave(file := BytesIO(), [[0, 1], [1, 0]], format=kind)
    return file.getvalue()


def farm(folder, files, *edit):
    starter.write(starter.theme(), folder)
    things = (folder / "en/things.toml").read_text("utf-8")
    things = things.replace(*edit) if edit else things
    return make_pack(folder, {"pack.toml": None, "en/things.toml": things} | files)


def test_pictures_and_emoji_are_installed_with_their_things(tmp_path):
    files = {
        "Pictures/Tractor.JPG": photo("jpeg"),
        "Pictures/donkey.svg": SVG,
        "Pictures/wheelbarrow.png": photo("png"),
        "Pictures/pony.webp": photo("webp"),
    }
    path = farm(tmp_path / "farm", files, "[scarecrow]", '[scarecrow]\nemoji = "🧑‍🌾"')
    assert review(path) == ([], [])
    copy = install(path, tmp_path / "home").path
    things = load_pack("en", copy).things
    assert things["tractor"].picture == copy / "Pictures/Tractor.JPG"
    assert things["donkey"].picture.read_text() == SVG
    assert (things["scarecrow"].picture, things["scarecrow"].emoji) == (None, "🧑‍🌾")


@pytest.mark.parametrize(
    ("name", "content", "advice"),
    [
        ("donkey.png", photo("png")[:40], "damaged"),
        ("donkey.svg", "<svg></svg>", "xmlns"),
        ("donkey.heic", "x", "Export it as JPEG"),
        ("donkey.jpg", photo("jpeg") + bytes(formats.LARGEST_PICTURE), "kilobytes"),
        ("donky.svg", SVG, 'Did you mean "donkey"?'),
    ],
    ids=lambda given: str(given)[:12],
)
def test_a_picture_that_cannot_be_shown_is_named_and_the_pack_still_plays(
    tmp_path, name, content, advice
):
    errors, (line,) = review(farm(tmp_path, {f"pictures/{name}": content}))
    assert not errors
    assert line.startswith(f"pictures/{name}: ")
    assert advice in line
    assert "donkey" in load_pack("en", tmp_path).things
