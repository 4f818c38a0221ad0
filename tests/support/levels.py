"""Level text for the tests of files and commands."""

import pytest

from game import LevelError, load_level, parse_level
from game.files.level.checking import solution_fault

BANK_SHOT = """\
format = 1
name = "Bank shot"

[[laser]]
id = "laser"
at = [2.0, 2.0]
angle = 0.0
color = "red"

[[mirror]]
line = [[4, 8], [12, 8]]
reflectance = 0.75

[[wall]]
polygon = [[7.5, 0], [8.5, 0], [8.5, 5], [7.5, 5]]

[[target]]
id = "goal"
at = [14, 2]

[solution]
aim = { laser = 45 }
"""

PANES = """\
laser = [{ at = [1, 5] }]
glass = [{ rectangle = [[3, 4], [3.2, 6]], copies = { count = 10, step = [0.5, 0] } }]
target = [{ at = [15, 5] }]
"""
"""By Stokes's formula the ten plates pass 6/11 of the light. At the default `min_power` less arrives."""


def problems_in(text):
    with pytest.raises(LevelError) as raised:
        parse_level(text)
    return raised.value.problems


DOUBLET = """
size = [160, 90]
fresnel = false

[[laser]]
at = [2, 45]

[[glass]]
lens = { vertex = [30, 45], diameter = 25.4, radius = [62.8, 45.7], thickness = 4 }
index = 1.5168

[[glass]]
lens = { vertex = [34, 45], diameter = 25.4, radius = [-45.7, 128.2], thickness = 2.5 }
index = 1.6727
"""


def check_level(path):
    """The level in a file, which must load, and whose solution must win if it has one."""
    level = load_level(path)
    assert solution_fault(level) is None
    return level
