import runpy
from itertools import count
from pathlib import Path

import pytest

from tests.support.tab import Tab


@pytest.fixture(scope="session")
def tables():
    return runpy.run_path(str(Path(__file__).parents[3] / "web/build/tables.py"))


@pytest.fixture
def open_tab(tmp_path):
    """Each tab starts with an empty folder, as a page does."""
    tabs, numbers = [], count()

    def open_tab(*database, **options):
        tabs.append(Tab(tmp_path / f"tab-{next(numbers)}", *database, **options))
        return tabs[-1]

    yield open_tab
    for tab in tabs:
        tab.close()


@pytest.fixture
def tab(open_tab):
    """At "Ready?"."""
    return open_tab().send("play").choose("just_play").listen()


@pytest.fixture
def at_sea(tab):
    return tab.choose("ready").listen()
