"""Random editing raises nothing, agrees with the reader about what is valid, and can all be undone."""

import random

import pytest

from game import places
from game.app.editor.canvas import commands
from game.app.editor.canvas.tools import HOLE_TOOL, tools_for
from game.app.editor.document.edits import item_edits, links, wiring
from game.app.editor.document.schema import keys_of
from game.files.level.document import Document
from game.files.problems import LevelError
from game.puzzle.model.components import Laser, Optic
from game.puzzle.model.level import PART_TYPES
from tests.support.editing import MACHINE_ON_A_BOARD, Designer

TEXT = (places.LEVELS / "examples" / "every-part.toml").read_text(encoding="utf-8")


def somewhere(designer, rng):
    places = [
        [gizmo.at for gizmo in designer.mouse.gizmos()],
        [tuple(rng.choice(item.points).tolist()) for item in designer.session.items],
        [(rng.uniform(-1, 17), rng.uniform(-1, 10))],
    ]
    return rng.choice(rng.choice([each for each in places if each]))


def set_a_key(session, rng):
    item = session.selected[0]
    item = session.preview.items[item.ref[:2]] if item.ref[-1] == "rail" else item
    key = rng.choice(keys_of(type(item.model)))
    value = rng.choice(
        [None, 0, -1, 2, "mirror", *(value_type.initial_value(key.name) for value_type in key.types * 4)]
    )
    session.commit(item_edits.with_value(session.data, item.ref, (key.name,), value))


def act(designer, rng):
    mouse, session = designer.mouse, designer.session
    actions = [
        lambda: designer.click(somewhere(designer, rng), adding=rng.random() < 0.2),
        lambda: designer.drag(somewhere(designer, rng), somewhere(designer, rng), release=rng.random() < 0.9),
    ] * 6 + [
        lambda: designer.right_click(somewhere(designer, rng)),
        lambda: mouse.set_tool(rng.choice([HOLE_TOOL, None, *tools_for(rng.choice(list(PART_TYPES)))])),
    ]
    commands_now = [
        session.undo,
        session.redo,
        lambda: mouse.set_tool(None),
        lambda: session.select(rng.sample(list(session.preview.items), min(2, len(session.items)))),
        lambda: session.show_solution(not session.shows_solution),
        lambda: commands.nudge(mouse, 1, 0, fine=False),
        lambda: commands.turn(session, 1, fine=False),
    ]
    if item_edits.can_join(session.selected):
        commands_now += [lambda: commands.join(session)] * 4
    if len(session.selected) == 1:
        item = session.selected[0]
        commands_now += [lambda: commands.delete(session), lambda: commands.duplicate(mouse)]
        commands_now += [lambda: commands.paste(mouse, commands.copied(session))] + [
            lambda: set_a_key(session, rng)
        ] * 4
        if isinstance(item.model, Optic):
            commands_now += [lambda: commands.set_role(session, rng.choice(["scenery", "pivot", "piece"]))] * 2
            commands_now += [lambda: commands.change_kind(session, "glass")]
            commands_now += [lambda: commands.separate(session)]
        if isinstance(item.model, Laser):
            commands_now += [lambda: commands.set_role(session, rng.choice(["scenery", "piece"]))] * 2
        if wiring.can_move(item.model) and "switch" in session.data:
            wire = wiring.Wire(("switch", 0), item.ref, rng.choice(links.WIRES))
            commands_now += [lambda: session.commit(wiring.connected(session.data, wire))] * 2
        if item_edits.can_curve(item):
            commands_now += [lambda: commands.curve(session)]
    rng.choice(actions if mouse.is_busy else actions + commands_now)()


def loads(designer):
    try:
        return bool(designer.level)
    except LevelError:
        return False


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("text", [TEXT, MACHINE_ON_A_BOARD], ids=["every part", "machine on a board"])
def test_random_editing(text, seed):
    designer, rng, texts = Designer(text), random.Random(seed), {text}
    session = designer.session
    for _ in range(150):
        act(designer, rng)
        assert designer.picture.light
        assert all(fault.path[0] == "solution" for fault in session.preview.level.faults())
        if session.is_committed and designer.text not in texts:
            texts.add(designer.text)
            assert Document.parse(designer.text).data == designer.data
            assert loads(designer) != bool(session.preview.faults)
    assert len(texts) > 20
    designer.mouse.cancel()
    while session.can_undo:
        session.undo()
    assert designer.text == text


@pytest.mark.parametrize("seed", range(4))
def test_no_name_dangles_whatever_is_renamed_copied_joined_or_deleted(seed):
    designer, rng = Designer(MACHINE_ON_A_BOARD), random.Random(seed)
    session, mouse = designer.session, designer.mouse
    for step in range(25):
        session.select(rng.sample(list(session.preview.items), min(rng.randint(1, 3), len(session.items))))
        actions = [lambda: commands.duplicate(mouse), lambda: commands.paste(mouse, commands.copied(session))]
        actions += [lambda: commands.delete(session)] * (len(session.items) > 8)
        if item_edits.can_join(session.selected):
            actions += [lambda: commands.join(session)] * 2
        if (item := session.selected[0]).is_part:
            renamed = item_edits.with_value(session.data, item.ref, ("id",), f"name{step}x")
            actions += [lambda renamed=renamed: session.commit(renamed)]
        if isinstance(item.model, Optic):
            actions += [lambda: commands.set_role(session, rng.choice(["scenery", "pivot", "piece"]))]
        before = designer.text
        rng.choice(actions)()
        assert not [fault for fault in session.preview.faults if "outside the field" not in fault.cause], before
