"""The language that the computer is set to."""

import locale
import os
import sys
from contextlib import suppress

from isla_voice.settings import language_code


def system_language() -> str:
    names = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), None) or _desktop_language()
    if name.split(".")[0] not in ("C", "POSIX"):
        name = os.environ.get("LANGUAGE") or name  # The order that gettext follows.
    return language_code(name)


def _desktop_language() -> str:
    """Windows never sets the variables, and macOS does not for every language and region."""
    name = None
    if sys.platform == "win32":
        from ctypes import windll

        name = locale.windows_locale.get(windll.kernel32.GetUserDefaultUILanguage())
    elif sys.platform == "darwin":
        with suppress(ImportError):  # A broken install must still be able to say what is wrong.
            from Foundation import NSLocale  # It comes with pyttsx3.

            name = next(iter(NSLocale.preferredLanguages()), None)
    return str(name or "C")
