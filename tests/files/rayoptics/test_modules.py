import pytest

from game.files.rayoptics.expressions import evaluation
from game.files.rayoptics.modules import ModuleExpander
from game.files.rayoptics.scene import SceneFile
from tests.support.scenes import RAY, converted, scene, thing


def use(name="M", *points, **params):
    return {"type": "ModuleObj", "module": name, "points": [{"x": x, "y": y} for x, y in points], "params": params}


def expanded(objs, used=None, others=None, **keys):
    modules = {"M": {"objs": objs, **keys}, **(others or {})}
    return ModuleExpander(SceneFile.model_validate(scene(modules=modules, randomSeed="hello."))).expand(used or use())


def test_points_parameters_and_variables_reach_the_templates():
    objs = [{"x": "`f(b) + y_2`", "text": "a = `a`, k = `k`", "kept": [1, "two", None], "list": "`[a, b]`"}]
    keys = {"params": ["a=0:1:9:7", "k=0:1:9:0.5"], "vars": ["b = a + x_1", "f(n) = 2n"]}
    assert expanded(objs, use("M", (10, 0), (0, 100), a=3), **keys) == [
        {"x": 126, "text": "a = 3, k = 0.5", "kept": [1, "two", None], "list": [3, 13]}
    ]


def test_loops_and_conditions_work_in_any_list():
    objs = [{"for": ["i=1:1:2", "j=0:2:4"], "if": "j > i", "path": [{"for": "k=1:1:i", "x": "`10j + k`"}]}]
    assert [[point["x"] for point in each["path"]] for each in expanded(objs)] == [[21], [41], [41, 42]]


def test_a_module_holds_modules_and_draws_the_scenes_random_numbers():
    inner = {"N": {"objs": [{"x": "`x_1 + a`"}]}}
    assert expanded([use("N", ("`1 + 1`", 0), a="`random()`")], others=inner) == [{"x": 2.9282578795792454}]


def test_an_equation_keeps_its_variable_and_gets_its_functions_written_out():
    (found,) = expanded([{"eqn": "``f(x - 1) a``"}], use(a=-1e-7), vars=["f(a) = sqrt(a)^2"])
    assert found["eqn"] == r"\operatorname{sqrt}(x - 1)^{2} * (-0.0000001)"


@pytest.mark.parametrize(
    ("definition", "words"),
    [
        ({"objs": [use()]}, "20 deep"),
        ({"objs": [use("Other")]}, "no module `Other`"),
        ({"objs": [{"for": "i=0:0:1"}]}, "100,000 turns"),
        ({"objs": [{"for": ["i=0:1:999", "j=0:1:999"]}]}, "100,000 turns"),
        ({"objs": [{"for": "i=0:1:20000"}]}, "20,000 objects"),
        ({"objs": [{"for": "i"}]}, "name=start:step:end"),
        ({"objs": [{"x": "`f(1)`"}], "vars": ["f(n) = f(n)"]}, "calls itself"),
        ({"objs": [{"x": "`f(60)`"}], "vars": ["f(n) = n < 1 ? 1 : f(n-1) + f(n-1)"]}, "steps"),
        ({"objs": [{"x": f"``{'f(' * 40}x{')' * 40}``"}], "vars": ["f(n) = n + n"]}, "steps"),
        ({"objs": [thing("Mirror", (0, 0), ("`1/0`", 0))]}, "object 2.1 (Mirror) is left out: `p2.x`"),
        ({}, "no `objs`"),
    ],
)
def test_a_module_that_fails_is_left_out_with_the_cause(definition, words, monkeypatch):
    monkeypatch.setattr(evaluation, "MAX_STEPS", 60_000)
    level, _, notes = converted(RAY, use(), modules={"M": definition})
    assert len(level.parts) == 1
    assert [words in note for note in notes] == [True]
