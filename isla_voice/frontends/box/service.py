"""The box as a systemd user service. A system service could not reach the user's sound server."""

import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from platformdirs import user_config_path

from isla_voice.faults import Fault, reported_as
from isla_voice.storage.folders import named_by

NAME = "isla-box.service"

_FOLDERS = ("ISLA_HOME", "ISLA_MODELS", "XDG_DATA_HOME")
_LANGUAGE = ("LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES")
# The colon keeps a dollar sign plain. `env` lets Python's path hold a quote, which systemd won't.
_UNIT = """\
[Unit]
Description=Isla Voice, asleep until it is called
After=pipewire.service pipewire-pulse.service pulseaudio.service
StartLimitIntervalSec=0

[Service]
ExecStart=:/usr/bin/env {command}
Environment={environment}
Restart=always
RestartSec=5
SyslogIdentifier=isla-box

[Install]
WantedBy=default.target
"""
# WirePlumber starts Bluetooth only for a user who is at the screen. One file for each version.
_BLUETOOTH_WITHOUT_LOGIN = {
    "bluetooth.lua.d/80-isla-box.lua": 'bluez_monitor.properties["with-logind"] = false\n',
    "wireplumber.conf.d/80-isla-box.conf": (
        "wireplumber.profiles = { main = { monitor.bluez.seat-monitoring = disabled } }\n"
    ),
}


def unit_path() -> Path:
    return user_config_path() / "systemd" / "user" / NAME


def is_this_process() -> bool:
    return os.environ.get("SYSTEMD_EXEC_PID") == str(os.getpid())


def unit(arguments: Sequence[str], environment: Mapping[str, str]) -> str:
    """A unit that runs `isla box` with the folders and the language of `environment`."""
    values = {name: environment.get(name) for name in _LANGUAGE}
    folders = {name: named_by(name, environment) for name in _FOLDERS}
    kept = {name: value for name, value in {**values, **folders}.items() if value}
    command = (sys.executable, "-P", "-m", "isla_voice", "box", *arguments)
    return _UNIT.format(
        command=" ".join(map(_quoted, command)),
        environment=" ".join(_quoted(f"{name}={value}") for name, value in kept.items()),
    )


def require_systemd() -> None:
    _systemctl("daemon-reload")


def install(arguments: Sequence[str]) -> bool:
    """Start the service now. Returns whether it will also start at boot, with nobody logged in."""
    for path, text in {**_bluetooth_files(), unit_path(): unit(arguments, os.environ)}.items():
        with reported_as(Fault("service_unwritable", file=path), OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, "utf-8", "surrogateescape")
    _systemctl("daemon-reload")
    _systemctl("enable", NAME)
    _systemctl("restart", NAME)
    return _error_of("loginctl", "--no-ask-password", "enable-linger") is None


def uninstall() -> bool:
    """Returns whether there was a service. Lingering stays, since others may rely on it."""
    if not unit_path().exists():
        return False
    _systemctl("disable", "--now", NAME)
    for path in (*_bluetooth_files(), unit_path()):
        path.unlink(missing_ok=True)
    _systemctl("daemon-reload")
    return True


def _bluetooth_files() -> dict[Path, str]:
    """They count from the next boot. Restarting WirePlumber now would cut off a screen reader."""
    folder = user_config_path() / "wireplumber"
    return {folder / name: text for name, text in _BLUETOOTH_WITHOUT_LOGIN.items()}


def _quoted(word: str) -> str:
    signs = (f"\\x{ord(sign):02x}" if sign in '"\\' or sign < " " else sign for sign in word)
    return '"' + "".join(signs).replace("%", "%%") + '"'


def _systemctl(*words: str) -> None:
    if cause := _error_of("systemctl", "--user", *words):
        raise Fault("service_failed", cause=cause)


def _error_of(*command: str) -> str | None:
    try:
        done = subprocess.run(
            command, capture_output=True, text=True, errors="replace", timeout=120
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        return str(error)
    return (done.stderr.strip().rstrip(".") or command[0]) if done.returncode else None
