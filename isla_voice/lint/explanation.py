"""A pack's problems in words that its author can act on. This also runs in a browser."""

from difflib import get_close_matches
from pathlib import Path

from isla_voice import shipped
from isla_voice.faults import Fault
from isla_voice.language.wording import describe
from isla_voice.lint.media import by_its_header, unusable
from isla_voice.packs.errors import errors
from isla_voice.packs.loading import load_pack
from isla_voice.packs.overlay import overlays
from isla_voice.packs.problems import Problem, Unknown, quoted, shortened
from isla_voice.packs.source import Source
from isla_voice.plain_text import one_line

_TEXT = "This must be text. Put it in double quotes."
_NUMBER = "This must be a whole number. Write it in digits."
_BOOL = "This must be true or false. Write one of the two, in small letters."
_TABLE = "This must be a table. Start it with its name in square brackets, on a line of its own."
_CHOICE = "This is not one of the choices. Use {expected}."
_CURES = {
    "missing": "This is missing. Add it.",
    "string_type": _TEXT,
    "string_too_short": "This is empty. Write something between the quotes.",
    "string_too_long": "This is too long. Keep it within {max_length} characters.",
    "string_pattern_mismatch": "This is not an id. Use up to 40 letters, digits and underscores.",
    "bool_type": _BOOL,
    "bool_parsing": _BOOL,
    "int_type": _NUMBER,
    "int_parsing": _NUMBER,
    "int_parsing_size": _NUMBER,
    "int_from_float": _NUMBER,
    "finite_number": _NUMBER,
    "greater_than_equal": "This is too small. Use {ge} or more.",
    "less_than_equal": "This is too big. Use {le} or less.",
    "list_type": "This must be a list. Put its items in square brackets, with commas between.",
    "too_short": "This holds too few. Give at least {min_length}.",
    "too_long": "This holds too many. Give at most {max_length}.",
    "dict_type": _TABLE,
    "model_type": _TABLE,
    "enum": _CHOICE,
    "literal_error": _CHOICE,
    "value_error": "{error}",
}


def errors_in(path: Path) -> list[str]:
    """The errors that `isla pack check` gives, but for those that only decoding would show."""
    own = Source.at(path)
    found = [*unusable(own, by_its_header), *(it for each in overlays(own) for it in errors(each))]
    return [*explained(own, [problem for problem in found if not problem.harmless])]


def explained(own: Source, problems: list[Problem]) -> dict[str, bool]:
    """Each line once, file by file, and whether it is harmless."""
    # Whatever an unreadable file holds only seems to be missing.
    unread = {problem.place.file for problem in problems if isinstance(problem.cause, Fault)}
    return {
        _explain(problem, own.folder.root): problem.harmless
        for problem in sorted(problems, key=lambda problem: problem.place.file)
        if isinstance(problem.cause, Fault) or problem.place.file not in unread
    }


def _explain(problem: Problem, root: Path) -> str:
    """One line: its file, its place in that file, its cause and its cure."""
    file, cause = problem.place.file, problem.cause
    if file.is_relative_to(root):
        where = file.relative_to(root).as_posix()
    else:
        where = f"the built-in {file.relative_to(shipped.CONTENT).as_posix()}"
    if problem.place.keys:
        where += f", at {'.'.join(map(shortened, problem.place.keys))}"
    if isinstance(cause, Fault):
        where += f", line {cause.details['line']}" if "line" in cause.details else ""
        cause = describe(load_pack(), Fault(cause.line, **cause.details | {"file": file.name}))
    elif isinstance(cause, Unknown):
        cause = f"There is no {cause.kind} called {quoted(cause.name)}. {_suggestion(cause)}"
    elif not isinstance(cause, str):
        cure = _CURES.get(cause["type"], "{message}. Correct it.")
        cause = cure.format(**cause.get("ctx", {}), message=cause["msg"])
    return one_line(f"{where}: {cause}")


def _suggestion(unknown: Unknown) -> str:
    name, choices = shortened(unknown.name), sorted(unknown.known)
    if likely := get_close_matches(name, choices, n=1, cutoff=0.7):
        return f"Did you mean {quoted(likely[0])}?"
    if 0 < len(choices) <= 10:
        return f"Remove it, or use one of: {', '.join(choices)}."
    return "Correct its spelling, or remove it."
