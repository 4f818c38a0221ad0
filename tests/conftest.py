import os

import pytest
from hypothesis import settings

os.environ["PYOPENGL_ERROR_CHECKING"] = "1"
settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    """No test touches the saves of the person who runs it."""
    monkeypatch.setenv("BEAMWRIGHT_HOME", str(tmp_path_factory.mktemp("home")))
