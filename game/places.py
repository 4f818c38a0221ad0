"""Where the game's own files and the user's files are."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent
# A wheel carries the two folders inside the package; a checkout keeps them beside it.
_BUNDLE = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent

LEVELS = _BUNDLE / "levels"
ASSETS = _BUNDLE / "assets"


def user_home() -> Path:
    """The folder of saves, settings and the user's own levels. It may not exist yet."""
    return Path(os.environ.get("BEAMWRIGHT_HOME") or platformdirs.user_data_dir("beamwright", appauthor=False))
