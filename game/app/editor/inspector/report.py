"""The inspector's read-only sections: the first-level checklist, a detector's profile, and the Check tab."""

import numpy as np
from imgui_bundle import imgui

from game.app.editor.document.data import put
from game.app.editor.document.review import Findings
from game.app.editor.widgets import form, glyphs
from game.app.editor.workspace import Workspace
from game.app.study.screen import StudyScreen
from game.app.ui import icons, theme
from game.app.ui.painter import Painter
from game.files.level.checking import Remark
from game.puzzle.model.parts import Detector
from game.puzzle.model.phrases import plural, sentence
from game.puzzle.model.state import State
from game.render.picture import Picture
from game.solver.quality.gates import Gate, Outcome

_MOST_FAULTS, _MOST_SOLUTIONS = 30, 4
_DEPTH_GATES = "not greedy", "shared", "earned gem"
_OUTCOME_STYLES = {
    Outcome.PASSED: (icons.CHECK, theme.TEXT),
    Outcome.FAILED: (icons.ALERT, theme.WARNING),
    Outcome.UNSURE: (glyphs.CIRCLE, theme.MUTED),
    Outcome.EXEMPT: (icons.MINUS, theme.FAINT),
    Outcome.NOTED: (glyphs.DOT, theme.MUTED),
}


def draw_first_steps(workspace: Workspace, paint: Painter) -> None:
    level = workspace.session.preview.level
    steps = {
        "Add a laser": level.laser,
        "Add a target for it to light": level.target,
        "Put a wall in the way, and a mirror to get round it": len(level.optics) > 1,
        "Test play: your win becomes the level’s solution": level.solution and not workspace.check_failure,
        "Save, and it is in the game": None,
    }
    form.heading(paint, "A first level")
    upcoming = next(text for text, done in steps.items() if not done)
    for text, done in steps.items():
        color = theme.TEXT if text == upcoming else theme.FAINT
        with form.bullet(paint, icons.CHECK if done else icons.NEXT if text == upcoming else glyphs.DOT, color):
            form.paragraph(text, color)


def draw_profile(paint: Painter, picture: Picture, detector: Detector) -> None:
    light = picture.light
    if light and (profile := light.detectors.get(detector.id)):
        form.heading(paint, f"Profile, {profile.power:.1%} in all")
        bins = np.asarray(profile.bins, dtype=np.float32)
        imgui.push_style_color(imgui.Col_.plot_histogram.value, theme.MUTED.shares)
        imgui.plot_histogram("##profile", bins, scale_min=min(bins.min(), 0), graph_size=(-1, 90))
        imgui.pop_style_color()


def draw_report(workspace: Workspace, paint: Painter) -> None:
    session, findings = workspace.session, workspace.review.findings
    preview = session.preview
    if preview.faults:
        form.heading(paint, "To mend")
    for index, fault in enumerate(preview.faults[:_MOST_FAULTS]):
        with form.bullet(paint, icons.ALERT, theme.WARNING):
            form.paragraph(sentence(fault.cause, fault.suggestion))
            if (owner := preview.owner(fault)) and imgui.button(f"Show the part##{index}"):
                workspace.reveal(owner)
            if line := workspace.fault_lines.get(fault.path):
                if owner:
                    imgui.same_line()
                form.paragraph(f"line {line}", theme.FAINT)
    _draw_remarks(workspace, paint, findings.remarks)
    if preview.level.board and findings.solution_count:
        _draw_proof(workspace, paint, findings)
    form.heading(paint, "The solver")
    gates = list(findings.gates)
    for gate in (gate for gate in gates if gate.name not in _DEPTH_GATES):
        _draw_gate(workspace, paint, gate, findings)
    if depth := [gate for gate in gates if gate.name in _DEPTH_GATES]:
        form.heading(paint, "Depth")
        for gate in depth:
            _draw_gate(workspace, paint, gate, findings)
        if any(gate.outcome is Outcome.NOTED for gate in depth):
            form.paragraph("Only a challenge must pass these.", theme.FAINT)
    if preview.faults or not (preview.level.laser and preview.level.target):
        form.paragraph("It judges a level that has a laser, a target and nothing to mend.", theme.MUTED)
    elif not findings.is_complete:
        form.paragraph("Measuring…", theme.MUTED)
    if "solution" in session.data:
        form.heading(paint, "The stored solution")
        if imgui.button("Remove it"):
            session.shows_solution = False
            session.commit(put(session.data, ("solution",), None))


def _draw_remarks(workspace: Workspace, paint: Painter, remarks: list[Remark]) -> None:
    if remarks:
        form.heading(paint, "Worth a look")
    for index, (fault, problem) in enumerate(remarks[:_MOST_FAULTS]):
        owner = workspace.session.preview.owner(fault)
        with form.bullet(paint, icons.ALERT, theme.GOLD if problem.severity == "warning" else theme.FAINT):
            form.paragraph(sentence(fault.cause))
            form.paragraph(sentence(fault.suggestion), theme.MUTED)
            if imgui.button(f"Show the {'part' if owner else 'settings'}##remark {index}"):
                workspace.reveal(owner)
            if problem.text:
                imgui.same_line()
                form.paragraph(f"line {problem.line}", theme.FAINT)
        imgui.dummy((0, 2))
    if len(remarks) > _MOST_FAULTS:
        form.paragraph(f"and {len(remarks) - _MOST_FAULTS} more", theme.FAINT)


def _draw_gate(workspace: Workspace, paint: Painter, gate: Gate, findings: Findings) -> None:
    icon, color = _OUTCOME_STYLES[gate.outcome]
    with form.id_scope(gate.name), form.bullet(paint, icon, color):
        form.paragraph(gate.name.capitalize(), color)
        form.paragraph(sentence(gate.detail), theme.MUTED)
        is_solver_win = gate.name == "can be won"
        if is_solver_win and findings.win:
            _draw_play(workspace, findings, findings.win, "The solver’s win", can_keep=True)
        elif gate.side_solution:
            _draw_play(workspace, findings, gate.side_solution, "A side solution", can_keep=False)
    imgui.dummy((0, 2))


def _draw_proof(workspace: Workspace, paint: Painter, findings: Findings) -> None:
    form.heading(paint, "The board")
    form.paragraph(findings.solution_count)
    if (proof := findings.proof) is None:
        return
    note = "Proved. A solution is a win from which no piece can be taken."
    form.paragraph(note if proof.complete else sentence(f"not proved: {proof.why_incomplete}"), theme.MUTED)
    for number, play in enumerate(proof.solutions[:_MOST_SOLUTIONS], 1):
        with form.id_scope(number):
            imgui.align_text_to_frame_padding()
            form.paragraph(f"{len(play.placed)} {plural(len(play.placed), 'piece')}", theme.MUTED)
            imgui.same_line(90)
            _draw_play(workspace, findings, play, f"Solution {number}", can_keep=True)


def _draw_play(workspace: Workspace, findings: Findings, play: State, caption: str, can_keep: bool) -> None:
    """The buttons for a play that the solver found."""
    if findings.level is None:  # A review that is starting again has its proof before its level.
        return
    if imgui.button("Show it"):
        level = findings.level.model_copy(update={"name": workspace.file.title})
        workspace.shell.push(StudyScreen(workspace.shell, level, play, caption))
    if can_keep:
        imgui.same_line()
        if imgui.button("Keep it"):
            workspace.keep_win(findings.level, play)
