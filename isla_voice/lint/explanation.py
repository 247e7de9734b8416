"""A pack's problems in words that its author can act on. This also runs in a browser."""

from pathlib import Path

from isla_voice import shipped
from isla_voice.faults import Fault
from isla_voice.language.wording import describe
from isla_voice.lint.media import by_its_header, unusable
from isla_voice.packs.errors import errors
from isla_voice.packs.loading import load_pack
from isla_voice.packs.overlay import overlays
from isla_voice.packs.problems import Problem, shortened
from isla_voice.packs.source import Source
from isla_voice.text.plain import one_line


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
    return one_line(f"{where}: {cause}")
