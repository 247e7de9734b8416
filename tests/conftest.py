import signal

import pytest
from hypothesis import HealthCheck, settings

from tests.support.models import stock

settings.register_profile(
    "seeded",
    derandomize=True,
    report_multiple_bugs=False,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and the programs under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session", autouse=True)
def _apart_from_the_user(tmp_path_factory):
    """No test reads the user's saves, models or language, and none fetches anything."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ISLA_MODELS", str(stock(tmp_path_factory.mktemp("models"))))
        patch.setenv("ISLA_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setenv("LC_ALL", "C.UTF-8")
        for name in ("LANGUAGE", "NO_COLOR", "ISLA_DEBUG", "PYTHONUNBUFFERED"):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture(autouse=True)
def isla_home(tmp_path_factory, monkeypatch):
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("ISLA_HOME", str(home))
    return home
