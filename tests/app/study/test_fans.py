"""What study mode says of gratings and diffusers."""

from pytest import approx

from game.app.study.bounces import bounce_at
from tests.support.optics import traced

EAST, UP = {"at": [1, 4]}, {"line": [[8, 1], [8, 8]]}


def test_a_gratings_branches_are_named_by_their_orders():
    bounce = bounce_at(traced(EAST, grating=[UP | {"shares": [0.5, 0.3, 0.2]}]), 0)
    assert [branch.name for branch in bounce.branches] == ["arrives", "order −1", "order 0", "order +1"]


def test_a_large_fan_fits_on_the_card():
    *listed, rest = bounce_at(traced(EAST, diffuser=[UP | {"rays": 100}]), 0).branches
    assert [branch.name for branch in listed] == ["arrives", *["scattered"] * 6]
    assert (rest.name, rest.power) == ("94 more", approx(0.94))
