"""The keys that take a tool."""

from game.app.editor.canvas.tools import SELECT_KEY, TOOL_KEYS
from game.app.ui import shortcuts

PASSED_ON = ("ZOOM", "PAN", "RESET_VIEW", "TILT", "PERSPECTIVE", "STUDY", "NORMALS")


def test_each_tool_has_a_key_of_its_own_that_the_camera_and_study_mode_do_not_use():
    keys = [ord(key.lower()) for key in (SELECT_KEY, *TOOL_KEYS.values())]
    taken = {key for name, each in vars(shortcuts).items() if name.startswith(PASSED_ON) for key in each.keys}
    assert len(set(keys) - taken) == len(keys)
