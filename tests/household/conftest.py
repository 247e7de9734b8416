import os

import pytest

from tests.support.family import HOSTS


@pytest.fixture(params=HOSTS, ids=lambda host: host.__name__.lower())
def home(request, tmp_path):
    return request.param(tmp_path / "home")


@pytest.fixture(autouse=True)
def _no_waiting_for_the_disk(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda handle: None)
