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
from game.puzzle.model.phrases import sentence
from game.render.picture import Picture
from game.solver.quality.gates import Gate, Outcome

_MOST_FAULTS = 30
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
    _draw_remarks(workspace, paint, findings.remarks)
    form.heading(paint, "The solver")
    for gate in list(findings.gates):
        with form.id_scope(gate.name):
            _draw_gate(workspace, paint, gate, findings)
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
    with form.bullet(paint, icon, color):
        form.paragraph(gate.name.capitalize(), color)
        form.paragraph(sentence(gate.detail), theme.MUTED)
        is_solver_win = gate.name == "can be won"
        if findings.level and (play := findings.win if is_solver_win else gate.side_solution):
            if imgui.button("Show it"):
                caption = "The solver’s win" if is_solver_win else "A side solution"
                level = findings.level.model_copy(update={"name": workspace.file.title})
                workspace.shell.push(StudyScreen(workspace.shell, level, play, caption))
            if is_solver_win:
                imgui.same_line()
                if imgui.button("Keep as solution"):
                    workspace.keep_win(findings.level, play)
    imgui.dummy((0, 2))
