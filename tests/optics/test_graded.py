"""Graded glass and graded fibres, against closed forms."""

import math

import numpy as np
import pytest

from benchmarks import rooms
from benchmarks.soak import inspect
from game import LevelError, parse_level, trace
from game.app.study.bounces import bounce_near, next_directions, step_count
from game.formulas.evaluate import evaluate_with_slope
from game.formulas.functions import FUNCTIONS
from game.formulas.parser import parse
from game.formulas.tree import Call, Formula
from game.optics.ended import Ended
from game.optics.grades import compile_formula
from game.optics.kernel.grade_tables import INSTRUCTION
from game.optics.kernel.graded.bytecode import run_code
from game.optics.materials import MATERIALS
from game.optics.media import MAX_STEPS
from game.puzzle.model.level import Level
from game.puzzle.model.state import Placement, State
from game.puzzle.rules.solids import round_optics
from game.puzzle.rules.symmetry import Figures
from game.puzzle.simulate.batch import trace_batch
from game.puzzle.simulate.drawn import drawn_legs, ends_of
from game.puzzle.simulate.result import simulate

WITHIN = 1e-5 * 16
LUNEBURG = {"circle": {"radius": 1}, "index": "sqrt(2 - x^2 - y^2)"}
SLAB = {"rectangle": [[0, 0], [16, 9]], "index": "1 + y / 8"}
GUIDE = {"line": [[1, 4], [15, 4]], "width": 1, "cladding": 1.3, "profile": 2}
END = [{"line": [[14, 0], [14, 9]]}]


def level(at=(2, 4), angle=0, beam=None, **keys):
    return Level.model_validate({"fresnel": False, "laser": [{"at": at, "angle": angle} | (beam or {})]} | keys)


def catenary(x):
    """The ray in SLAB that is level at (2, 1)."""
    return 9 * np.cosh((x - 2) / 9) - 8


@pytest.mark.parametrize("name", FUNCTIONS)
def test_bytecode_agrees_with_the_evaluator(name):
    inner = [parse(text).root for text in ("1 + x * y" if name == "acosh" else "x * y", "(x + y) / (2 - x^2)", "0.3")]
    for arguments in [inner[:1]] if FUNCTIONS[name].arity == 1 else [inner[:2], inner[1::-1], inner[1:], inner[:0:-1]]:
        formula = Formula(Call(name, tuple(arguments)))
        code = np.array(compile_formula(formula), INSTRUCTION).view(np.recarray)
        (value, by_x), (_, by_y) = (evaluate_with_slope(formula, {"x": 0.7, "y": 0.9}, by) for by in "xy")
        assert run_code(code, 0, len(code), 0.7, 0.9, 500.0, 0.0) == pytest.approx((value, by_x, by_y), abs=1e-12)


def test_every_leg_lies_on_the_true_path_and_costs_no_bounce():
    result = trace(level((2, 1), glass=[SLAB], wall=END, max_bounces=0))
    x, y = np.vstack([result.segments[:, 2:], (result.segments[:, :2] + result.segments[:, 2:]) / 2]).T
    assert abs(y - catenary(x)).max() < WITHIN
    assert (result.ended[:-1] == Ended.CURVED).all() and result.cut_by == []
    assert (result.segments[1:, :2] == result.segments[:-1, 2:]).all()
    run = result.segments[-1, 2] - 2
    assert result.optical_path[-1] == pytest.approx(9 / 8 * (run / 2 + 9 / 4 * math.sinh(2 * run / 9)), abs=1e-7)


def test_targets_and_detectors_inside_graded_glass():
    targets = [{"id": "gate", "at": [6, catenary(6)], "radius": 1e-3, "through": True}]
    targets.append({"id": "end", "at": [10, catenary(10)], "radius": 1e-3})
    result = trace(level((2, 1), glass=[SLAB], target=targets, detector=[{"id": "d", "line": [[8, 0], [8, 9]]}]))
    assert result.targets == {"gate": 1, "end": 1} and result.detectors["d"].power == 1


def test_a_corner_parts_a_beam_in_graded_glass():
    result = trace(level(glass=[LUNEBURG | {"at": [8, 4]}], wall=[{"line": [[8, 4], [8, 6]]}]))
    assert (result.energy["absorbed"], result.energy["escaped"]) == pytest.approx((0.5, 0.5))


def test_each_piece_and_each_copy_carries_its_own_formula():
    wedge = {"id": "w", "rectangle": [[-1, -1], [1, 1]], "index": "1.5 + 0.2 * y + 0.1 * x"}
    poses = [((5, 4.2), 20), ((9, 4.5), 200)]
    goal = [{"at": [15, 4], "radius": 0.9}]
    fixed = trace(level(glass=[wedge | {"id": f"w{a}", "at": at, "angle": a} for at, a in poses], target=goal))
    loose = level(glass=[wedge | {"tray": 2}], target=goal)
    placed = simulate(loose, State(placed=tuple(Placement(piece="w", at=at, angle=angle) for at, angle in poses)))
    copied = trace(level(glass=[wedge | {"copies": {"count": 2, "step": [4, 0.3], "angle": 180}, "at": [5, 4.2]}]))
    apart = trace(level(glass=[wedge | {"at": [5, 4.2]}, wedge | {"id": "v", "at": [9, 4.5], "angle": 180}]))
    assert placed.segments[-1] == pytest.approx(fixed.segments[-1], abs=1e-7)
    assert copied.segments[-1] == pytest.approx(apart.segments[-1], abs=1e-7)


@pytest.mark.slow
def test_a_batch_moves_graded_pieces():
    lens = level(glass=[LUNEBURG | {"id": "lens", "tray": 1}], target=[{"at": [13, 1.5], "radius": 0.01}])
    poses = np.array([[(9 - 2 * math.sqrt(3) + 3, 3.5, 33)], [(8, 3.5, 0)]])
    assert trace_batch(lens, ["lens"], np.zeros((2, 1)), poses).power.tolist() == [[1], [0]]


def test_a_turned_piece_is_alike_only_if_its_formula_is():
    for index, figures in (("sqrt(2 - x^2 - y^2)", 1), ("1.5 + x^2 / 4", 2), ("1.5 + x / 4", 4)):
        board = level(glass=[LUNEBURG | {"id": "lens", "tray": 1, "index": index}])
        assert len({n for n, _ in Figures(board).identify(board.glass[0], [0, 90, 180, 270])}) == figures
        assert ("lens" in round_optics(board)) == (figures == 1)


def test_light_that_circles_for_ever_is_cut():
    fisheye = {"circle": {"radius": 3}, "at": [8, 4.5], "index": "2 / (1 + x^2 + y^2)"}
    result = trace(level((8, 5.5), glass=[fisheye]))
    assert (result.cut_by, result.energy["cut"], len(result.power)) == (["step_limit"], 1, MAX_STEPS)
    assert abs(np.hypot(*(result.segments[:, 2:] - (8, 4.5)).T) - 1).max() < WITHIN


@pytest.mark.parametrize(
    "index",
    ["1.5 - abs(y - 4) / 10", "1.2 + 0.3 * tanh((y - 4) * 50)", "1.2 + floor(y / 2) / 10", "1.2 - sign(y - 4) / 5"],
)
def test_kinks_and_steps_keep_snells_invariant(index):
    layered = level((1, 3.7), 25, glass=[SLAB | {"index": index}], wall=END)
    result = trace(layered)
    (x0, _, x1, y1), n = result.segments[-1], layered.glass[0].index_at
    assert n(x1, y1) * (x1 - x0) / result.light.length[-1] == pytest.approx(
        n(1, 3.7) * math.cos(math.radians(25)), 1e-5
    )


@pytest.mark.parametrize(
    "tables",
    [
        {"glass": [{"rectangle": [[-1, -1], [12, 1]], "index": "1.5 - abs(y) / 4", "at": [2, 2], "angle": 20}]},
        {"glass": [{"rectangle": [[-1, -1], [12, 1]], "index": "min(2 + y, 2 - y)", "at": [2, 2], "angle": 20}]},
        {"fiber": [GUIDE | {"line": [[-1, 0], [6, 0], [12, 1]], "bend": 20, "profile": 1, "at": [2, 2], "angle": 20}]},
    ],
)
def test_a_ray_follows_a_sharp_ridge_of_the_index(tables):
    result = trace(level((2, 2), 20, **tables))
    end = 2 + 2j + complex(12, "fiber" in tables) * np.exp(1j * math.radians(20))
    assert result.cut_by == [] and abs(complex(*result.segments[-1, :2]) - end) < WITHIN


@pytest.mark.parametrize("build", rooms.GRADED_ROOMS)
def test_hostile_rooms_keep_their_curved_light(build):
    for seed in range(6):
        found = inspect(rooms.hostile_level(build, seed, lasers=12, bounces=40))
        assert (found.leaked, found.stuck) == (0, 0) and found.legs > 12 * 40, f"seed {seed}"


def test_a_picture_has_few_legs_for_a_curve_and_they_join():
    light = trace(level((2, 1), glass=[SLAB], wall=END)).light
    ends = ends_of(drawn := drawn_legs(light, 1))
    x, y = ((ends[:, :2] + ends[:, 2:]) / 2).T
    assert len(drawn) < len(light.power) / 5 and abs(y - catenary(x)).max() < 3e-3
    assert (ends[1:, :2] == ends[drawn["parent"][1:], 2:]).all()
    assert drawn["ended"][-1] == Ended.ESCAPED and (ends[-1, 2:] == light.segments[-1, 2:]).all()


def test_what_a_cladding_takes_is_drawn_refracting_into_it():
    light = trace(level(angle=40, fiber=[GUIDE | {"profile": None}])).light
    ends = ends_of(drawn := drawn_legs(light, 1))
    assert len(light.power) == 1 and drawn["power"].tolist() == [1, 1]
    assert ends[1, 2] - ends[1, 0] == pytest.approx(drawn["length"][1] * 1.5 * math.cos(math.radians(40)) / 1.3)


def test_study_mode_steps_by_bounces():
    light = trace(level((2, 4.5), glass=[LUNEBURG | {"at": [8, 4], "index": "1.6 - x / 10"}])).light
    assert step_count(light) == 3 and len(next_directions(light, 1, 0.01, 50)) == 1
    assert bounce_near(light, (8, 4.3), 0.3, None) is None
    arrives, leaves = bounce_near(light, (9, 4.1), 0.3, None).branches
    assert arrives.index * math.sin(math.radians(arrives.degrees)) == pytest.approx(
        math.sin(math.radians(leaves.degrees)), 1e-5
    )


def test_absorption_and_dispersion_can_be_formulas():
    glass = SLAB | {"index": "1.5 + 1e4 / wavelength^2", "absorption": "x / 100"}
    result = trace(level(beam={"wavelength": 500}, glass=[glass], wall=END))
    assert result.power[-1] == pytest.approx(math.exp(-(14**2 - 2**2) / 200))
    assert (result.optical_path[-1], result.delay[-1]) == pytest.approx((12 * 1.54, 12 * 1.62))


def test_abbe_disperses_graded_glass_as_it_does_plain_glass():
    graded, plain = (
        trace(level(beam={"wavelength": 450}, glass=[SLAB | {"index": index, "abbe": 30}], wall=END))
        for index in ("1.7 + 0 * x", 1.7)
    )
    assert (graded.optical_path[-1], graded.delay[-1]) == pytest.approx((plain.optical_path[-1], plain.delay[-1]))


@pytest.mark.parametrize("width", [1, 0.05])
def test_a_parabolic_fibre_swings_and_delays_as_on_paper(width):
    result = trace(level(angle=15, fiber=[GUIDE | {"width": width}], wall=END))
    rate, along = math.sqrt(1.5**2 - 1.3**2) / (width / 2), 1.5 * math.cos(math.radians(15))
    swing, t = 1.5 * math.sin(math.radians(15)) / rate, (result.segments[:, 2] - 2) / along
    assert abs(result.segments[:, 3] - 4 - swing * np.sin(rate * t)).max() < WITHIN / 10
    delay = 1.5**2 * t[-1] - (rate * swing) ** 2 * (t[-1] / 2 - math.sin(2 * rate * t[-1]) / (4 * rate))
    assert result.delay[-1] == pytest.approx(delay, abs=1e-5)


@pytest.mark.parametrize("profile", [None, 2])
def test_a_fibres_material_sets_its_group_delay(profile):
    result = trace(level(fiber=[GUIDE | {"material": "F2", "profile": profile}], wall=END))
    assert result.delay[-1] == pytest.approx(12 * MATERIALS["F2"].group_index(np.array([650.0]))[0])


@pytest.mark.parametrize(
    "centre", [{"path": "M 1 1 H 6 A 3 3 0 0 1 9 4 V 8"}, {"line": [[1, 1], [9, 1], [9, 8]], "bend": 3}]
)
def test_a_bent_graded_fibre_keeps_angular_momentum(centre):
    light = trace(level((2, 1.1), fiber=[GUIDE | {"line": None} | centre])).light
    x0, y0, x1, y1 = (light.segments - (6, 4, 6, 4)).T
    in_bend = (x0 > 0) & (y1 < 0)
    assert np.ptp((light.index * (x0 * y1 - x1 * y0) / light.length)[in_bend]) < 1e-3 < in_bend.sum() / 50
    assert light.energy["escaped"] == 1


@pytest.mark.parametrize(
    "centre",
    [
        {"path": "M 1 4 C 5 4 5 5 8 5 S 11 4 15 4"},
        {"path": "M 1 4 H 5 L 9 6 Q 11 7 14 7", "bend": 4},
        {"line": [[1, 4], [8, 4], [15, 5]], "width": [1, 0.6, 0.8]},
    ],
)
def test_graded_fibres_of_any_shape_guide_light_clear_of_their_sides(centre):
    result = trace(level((0.5, 4.1), fiber=[GUIDE | {"line": None} | centre]))
    assert result.energy["escaped"] == 1 and result.light.depth.max() == 2


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ('[[glass]]\ncircle = {radius = 2}\nindex = "sqrt(1 - x)"', "the index has no value at x ="),
        ('[[glass]]\ncircle = {radius = 2}\nindex = "1 + y"', "must be from 0.01 to 100"),
        ('[[glass]]\ncircle = {radius = 2}\nindex = "1 + 0.001 / hypot(x - 0.313, y - 0.777)"', "x = 0.31"),
        ('[[glass]]\ncircle = {radius = 2}\nabsorption = "x"', "the absorption is -2"),
        ("[[fiber]]\nline = [[1, 1], [5, 1]]\nwidth = 1\nprofile = 2", "needs the index of its cladding"),
        ('[[fiber]]\nline = [[1, 1], [5, 1]]\nwidth = 1\ncore = 2\nmaterial = "F2"', "cannot both be given"),
        ("[[fiber]]\nwidth = 1", "has no centre line"),
        ('[[fiber]]\npath = "M 1 1 Q 5 1 1 2"\nwidth = 1', "bent tighter than its width"),
        ('[[fiber]]\npath = "M 1 1 H 5 V 5 Z"\nwidth = 0.1', "one open line"),
        ('[[fiber]]\npath = "M 1 1 H 5 Q 5 5 9 5"\nwidth = 0.2', "too sharp to mitre"),
    ],
)
def test_mistakes_are_named(table, message):
    with pytest.raises(LevelError, match=message):
        parse_level(f"[[laser]]\nat = [1, 1]\n{table}\n")
