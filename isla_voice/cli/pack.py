"""Start, check or install a pack of your own stories, theme or language."""

import argparse
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from isla_voice.awaiting import run_blocking
from isla_voice.cli.options import add_actions, pack_for_messages, saved_settings
from isla_voice.cli.reporting import tell
from isla_voice.engines.factory import recogniser_for
from isla_voice.faults import Fault
from isla_voice.intents import Intent
from isla_voice.language.choice import require_language
from isla_voice.language.spelling import letters, plain_words
from isla_voice.language.wording import word
from isla_voice.lint.names import about_words
from isla_voice.messages import Command
from isla_voice.packs import starter
from isla_voice.packs.installed import Installed, find, install, installed, plan, remove
from isla_voice.packs.loading import languages_of, load_pack
from isla_voice.packs.word_list import LONGEST_LIST, theme_of_words
from isla_voice.settings import language_code
from isla_voice.storage import transfer
from isla_voice.storage.file_store import FileStore
from isla_voice.storage.folders import home_folder
from isla_voice.text.files import read_text
from isla_voice.text.plain import one_line

EXAMPLES = """examples:
  isla pack new our-stories
  isla pack new farmyard --theme
  isla pack new week-5 --words spellings.txt
  isla pack new deutsch --language de
  isla pack check our-stories
  isla play --pack our-stories
  isla pack install farmyard --default"""


def describe(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EXAMPLES
    new, check, install, _, remove = add_actions(parser, _new, _check, _install, _list, _remove)
    new.add_argument("path", type=Path, metavar="PATH", help="the folder to make")
    kind = new.add_mutually_exclusive_group()
    kind.add_argument(
        "--theme", action="store_true", help="write your own things to spot, in one file"
    )
    kind.add_argument("--words", type=Path, metavar="FILE", help="a theme of these, one on a line")
    about = "copy every line, to translate or reword; with --words, the language of the words"
    new.add_argument("--language", metavar="CODE", help=about)
    new.set_defaults(refuse=new.error)
    for action in (check, install):
        action.add_argument("path", type=Path, metavar="PATH", help="the folder of pack.toml")
    install.add_argument("--default", action="store_true", help="play it unless another is chosen")
    remove.add_argument("name", metavar="NAME", help="as isla pack list gives it")
    for action in (install, remove):
        action.add_argument("--yes", action="store_true", help="go ahead, whatever would be lost")


def _new(flags: argparse.Namespace) -> None:
    """Start a pack with one story, and never overwrite a file."""
    if flags.words:
        _new_from_words(flags)
        return
    if flags.language is not None and flags.theme:
        flags.refuse("argument --language: not allowed with argument --theme")
    if flags.language is not None:
        files = starter.translation(flags.language)
    else:
        files = starter.theme() if flags.theme else starter.story()
    starter.write(files, flags.path)
    print("Made these files. Edit them as plain text, then run isla pack check on their folder.")
    for name in sorted(files):
        print(flags.path / name)


def _new_from_words(flags: argparse.Namespace) -> None:
    require_language(flags.language and language_code(flags.language), languages_of())
    language = pack_for_messages(flags).language
    starter.write(theme_of_words(read_text(flags.words, LONGEST_LIST), language), flags.path)
    pack = load_pack(language, flags.path)
    print(*about_words(pack), word(pack, "words_play", pack=flags.path), sep="\n")


def _check(flags: argparse.Namespace) -> int:
    """List a pack's errors and some advice, and exit with status 1 if there is an error."""
    from isla_voice.lint.report import review

    errors, advice = review(flags.path, _vocabulary)
    if errors:
        print("Errors, which must be mended:", *errors, sep="\n")
    if advice:
        print("Advice, which the game can be played without:", *advice, sep="\n")
    if errors or advice:
        print(f"{_counted(errors, 'error')}, and {_counted(advice, 'piece')} of advice.")
    else:
        print("No problems.")
    return 1 if errors else 0


def _counted(lines: list[str], noun: str) -> str:
    return f"{len(lines)} {noun}{'' if len(lines) == 1 else 's'}"


def _install(flags: argparse.Namespace) -> int:
    """Keep a copy of a pack, so that the crew can ask for it by its name."""
    home, words = home_folder(), pack_for_messages(flags)
    planned = plan(flags.path, home)
    warning = run_blocking(transfer.replacing(planned, flags.path, FileStore(home), words))
    agreed = _agrees(flags, warning, "ask_replace_pack", planned.replaces or planned.pack)
    if not (agreed or planned.doubtful):
        return _leave_it()
    pack = install(flags.path, home, keep_both=not agreed)
    print(f'Installed a copy. Say "{pack.name}" before a voyage, or add --theme {pack.id}.')
    print("If you change the pack, install it again.")
    if flags.default:
        _make_default(pack.id)
        print("It is now the default.")
    return 0


def _list(flags: argparse.Namespace) -> None:
    """List the sets of islands and the installed packs."""
    default = plain_words(saved_settings().theme)
    rows = [(key, name, "built in") for key, name in pack_for_messages(flags).themes.items()]
    rows += [(pack.id, pack.name, "installed") for pack in installed(home_folder())]
    for key, name, origin in rows:
        is_default = default in (plain_words(key), plain_words(name))
        print(one_line(f"{key}: {name}, {origin}{', the default' if is_default else ''}"))


def _remove(flags: argparse.Namespace) -> int:
    """Remove the installed copy of a pack."""
    pack, store = find(flags.name, home_folder()), FileStore(home_folder())
    warning = run_blocking(transfer.stranding(pack, None, store, pack_for_messages(flags)))
    if not _agrees(flags, warning, "ask_remove_pack", pack):
        return _leave_it()
    remove(pack)
    if plain_words(saved_settings().theme) in (plain_words(pack.id), plain_words(pack.name)):
        _make_default("")
    print(one_line(f"Removed the installed copy of {pack.name}."))
    return 0


def _agrees(flags: argparse.Namespace, warning: str, question: str, pack: Installed) -> bool:
    """A script that gives no answer says no."""
    if flags.yes or not warning:
        return True
    words = pack_for_messages(flags)
    tell(f"{warning} {word(words, question, name=pack.name)}")
    answer = letters(sys.stdin.readline())
    return any(answer in (yes, yes[:1]) for yes in map(letters, words.phrases[Command(Intent.YES)]))


def _leave_it() -> int:
    print("Nothing has changed. To go ahead without the question, add --yes.")
    return 1


def _make_default(theme: str) -> None:
    store = FileStore(home_folder())
    if not run_blocking(store.change_settings({"theme": theme})):
        raise Fault("pack_unwritable", pack=home_folder())


def _vocabulary(language: str) -> Callable[[Sequence[str]], list[str]] | None:
    """Asks the recogniser that play would use."""
    try:
        return recogniser_for(saved_settings(), language).unknown_words
    except Fault:
        print(f"No recogniser is ready for {language}, so its words were not tried on one.")
        return None
