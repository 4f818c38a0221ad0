"""The inspector and its tabs: the selected part's keys, the level's settings, and the checks."""

from dataclasses import replace
from functools import partial

from imgui_bundle import imgui

from game.app.editor.canvas import commands
from game.app.editor.canvas.tools import HOLE_TOOL, VIEW_TOOL, tools_for
from game.app.editor.document.data import Ref, pair
from game.app.editor.document.edits import item_edits, links, wiring
from game.app.editor.document.items import Item, RailItem
from game.app.editor.document.schema import KeySchema, keys_of
from game.app.editor.document.transform import figure_center, has_origin
from game.app.editor.inspector import link_rows, report
from game.app.editor.inspector.name_rows import NameRows
from game.app.editor.inspector.rows import Rows
from game.app.editor.widgets import fields, form, glyphs
from game.app.editor.workspace import InspectorTab, Workspace
from game.app.ui import icons, theme
from game.app.ui.box import Box
from game.app.ui.painter import LEFT
from game.files.level.toml_patch import Data
from game.puzzle.model.annotations import Annotation
from game.puzzle.model.components import Component, Laser, Optic
from game.puzzle.model.kinds.dials import has_mounted_dial
from game.puzzle.model.kinds.media import Fiber, Glass
from game.puzzle.model.level import PART_TYPES, Level
from game.puzzle.model.parts import Detector
from game.puzzle.model.receivers import Receiver, Switch
from game.puzzle.model.shapes import SHAPE_KEYS, Shaped
from game.puzzle.rules.dials import SNAP_STEP, dial_step
from game.styles.annotations import TEXT_SIZE

_ROLES: dict[item_edits.Role, str] = {"scenery": "Fixed", "pivot": "Pivot", "piece": "Tray piece"}
_LASER_ROLES: dict[item_edits.Role, str] = {"scenery": "Mounted", "piece": "Tray piece"}
_NOT_SETTINGS = ("board", "format", "let", "solution", "meta", *PART_TYPES)
_PLACE_KEYS = ("at", "angle", "aim", "tray", "turn", "rail", "part_of")
_SHAPE_KEYS = (*SHAPE_KEYS, "copies", "hollow")
_TEXT_KEYS = ("brief", "hint", "lesson")
_WIRE_KEYS = ("when", "unless", "move")
_RARE_KEYS = {
    *("band", "bounces", "colors", "copies", "hollow", "order", "part_of", "polarization", "rays", "spread"),
    *("max_bounces", "min_power", "fresnel", "prediction", "cauchy", "view", "delay", "shares"),
}
"""Unless they are set, their rows show only under "More keys"."""
_MOST_LISTED = 200


class InspectorPanel:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._paint = workspace, form.FormPainter(workspace.shell.paint.fonts)
        self._warn = partial(workspace.shell.toast, warning=True)
        self.boxes: dict[Ref, Box] = {}
        """Where each value was drawn in the last frame."""
        self._selection: tuple[Ref, ...] = ()
        self._shows_rare_keys = False
        self._was_placing_label = self._focuses_text = False
        self._owner: Ref | None = None
        self._keys_in_use: set[str] = set()

    def draw(self, box: Box) -> None:
        workspace, session = self._workspace, self._workspace.session
        if session.selection and session.selection != self._selection:
            workspace.tab, self._focuses_text = InspectorTab.PART, self._was_placing_label
        self._was_placing_label = workspace.mouse.tool is not None and workspace.mouse.tool.kind == "label"
        self._selection, self.boxes = session.selection, {}
        head = Box(box.left + 6, box.top + 6, box.width - 12, 34)
        # A level with no solution is plainly unfinished, so its failed gates are not counted.
        problems = len(session.preview.faults) or workspace.review.findings.failures * ("solution" in session.data)
        fields.tab_bar(workspace.shell, head, ["Part", "Level", "Check"], workspace.tab, workspace.show_tab, problems)
        items = session.selected if workspace.tab == InspectorTab.PART else []
        top = self._draw_head(items, head.moved(0, 42)) if items else head.bottom
        with form.window(f"inspector {workspace.tab}", Box(box.left, top + 4, box.width, box.bottom - top - 12)):
            imgui.begin_disabled(workspace.mouse.is_busy)
            if workspace.wants_typing:
                workspace.wants_typing = False
                imgui.set_keyboard_focus_here()
            if workspace.tab == InspectorTab.CHECK:
                report.draw_report(workspace, self._paint)
            elif workspace.tab == InspectorTab.LEVEL:
                self._draw_settings()
            elif len(items) == 1:
                self._draw_part(items[0])
            else:
                self._draw_list(items)
            imgui.end_disabled()

    def _draw_head(self, items: list[Item], row: Box) -> float:
        """The selection's name, buttons and role tabs. Returns the y below them."""
        workspace, item = self._workspace, items[0]
        shell, session, act = workspace.shell, workspace.session, workspace.mouse.after_cancel
        title = _name(item) if not item.is_part else glyphs.kind_name(item.part.kind)
        title = shell.paint.shortened(title if len(items) == 1 else f"{len(items)} parts", theme.STRONG, 190)
        shell.paint.text((row.left + 10, row.center[1]), title, theme.STRONG, anchor=LEFT)
        button = Box(row.right - 36, row.top, 36, row.height)
        shell.ui.icon_button("delete", button, glyphs.BIN, act(commands.delete, session), "Delete  ·  Del")
        duplicate = act(commands.duplicate, workspace.mouse)
        shell.ui.icon_button("duplicate", button.moved(-38, 0), icons.COPY, duplicate, "Make a copy  ·  Ctrl+D")
        if len(items) > 1 or not isinstance(item.model, Component) or item.lead:
            return row.bottom
        labels = _ROLES if isinstance(item.model, Optic) else _LASER_ROLES
        row, roles = row.moved(0, 38).inset(2), list(labels)
        shell.paint.fill(row, theme.WHITE.faded(0.04))
        chosen = roles.index(item_edits.role_of(item.model))
        fields.tab_bar(
            shell, row, [*labels.values()], chosen, lambda index: act(commands.set_role, session, roles[index])()
        )
        return row.bottom + 2

    def _draw_part(self, item: Item) -> None:
        model, session = item.model, self._workspace.session
        if isinstance(item, RailItem):
            rows = Rows(self._paint, self._warn, session, item.ref[:2], self.boxes)
            rows.draw(key for key in keys_of(type(item.part)) if key.name == "rail")
            return
        rows = Rows(self._paint, self._warn, session, item.ref, self.boxes)
        keys = [key for key in keys_of(type(model)) if key.name in item.table or not _is_hidden(key.name, item)]
        implied = _implied_defaults(item)
        keys = [replace(key, default=implied.get(key.name, key.default)) for key in keys]
        keys, rare = self._usual_and_rare(keys, item.ref, item.table)
        wired = [
            key for key in keys if key.name in _WIRE_KEYS and (key.name in item.table or session.data.get("switch"))
        ]
        rows.draw_unknown_keys(type(model).model_fields)
        if isinstance(model, Shaped) and isinstance(model, Optic):
            self._draw_kind(item)
        if self._focuses_text and not imgui.is_mouse_down(0):  # A new label is typed at once.
            self._focuses_text = False
            imgui.set_keyboard_focus_here()
        rows.draw(key for key in keys if key.name == "text")
        rows.draw(key for key in keys if key.name not in ("text", *_PLACE_KEYS, *_SHAPE_KEYS, *_WIRE_KEYS))
        if isinstance(model, Switch):
            link_rows.draw_wires(self._paint, session, item.ref)
        if wired:
            form.heading(self._paint, "Switches")
            rows.draw(wired)
        for title, names in (("Place", _PLACE_KEYS), ("Shape", _SHAPE_KEYS)):
            if group := [key for key in keys if key.name in names]:
                form.heading(self._paint, title)
                rows.draw(group)
        if session.shows_solution and item_edits.is_aimable(item):
            form.heading(self._paint, "In the solution")
            rows.draw_aim(item.angle)
        elif session.shows_solution and has_mounted_dial(model):
            form.heading(self._paint, "Its axis in the solution")
            step = dial_step(session.preview.level, model) or SNAP_STEP
            rows.draw_aim(session.preview.state.aims.get(item.part.id, model.own_axis), step)
        if isinstance(model, Detector):
            report.draw_profile(self._paint, self._workspace.picture, model)
        if item_edits.can_curve(item) and self._button("Let its edges bend"):
            commands.curve(session)
        has_members = item.is_part and "id" in item.table and links.members_of(session.data, item.table["id"])
        if (item.lead or has_members) and self._button("Take it out of its piece" if item.lead else "Take it apart"):
            commands.separate(session)
        self._draw_rare(rows, rare)

    def _usual_and_rare(
        self, keys: list[KeySchema], owner: Ref, table: Data
    ) -> tuple[list[KeySchema], list[KeySchema]]:
        """A row stays in its group while it is set or cleared, or it would jump from under the pointer."""
        if owner != self._owner:
            self._owner, self._keys_in_use = owner, set(table)
        elif not self._shows_rare_keys:
            self._keys_in_use |= table.keys()
        rare = [key for key in keys if key.name in _RARE_KEYS - self._keys_in_use]
        return [key for key in keys if key not in rare], rare

    def _draw_rare(self, rows: Rows, keys: list[KeySchema]) -> None:
        if keys and self._button("Fewer keys" if self._shows_rare_keys else "More keys"):
            self._shows_rare_keys = not self._shows_rare_keys
        if self._shows_rare_keys:
            rows.draw(keys)

    def _button(self, text: str) -> bool:
        is_pressed = imgui.button(text, (-1, 0))
        self.boxes[text,] = Box(*imgui.get_item_rect_min(), *imgui.get_item_rect_size())
        return is_pressed

    def _draw_kind(self, item: Item) -> None:
        kinds = {glyphs.kind_name(kind): kind for kind, model in PART_TYPES.items() if _takes_many_shapes(kind, model)}
        form.label(self._paint, "kind", "The same shape can be another kind of optic.")
        width = imgui.get_content_region_avail().x
        if picked := fields.menu(self._paint, glyphs.kind_name(item.part.kind), list(kinds), width):
            commands.change_kind(self._workspace.session, kinds[picked])

    def _draw_settings(self) -> None:
        session, mouse = self._workspace.session, self._workspace.mouse
        rows = Rows(self._paint, self._warn, session, (), self.boxes)
        rows.draw_unknown_keys(Level.model_fields)
        settings = [key for key in keys_of(Level) if key.name not in _NOT_SETTINGS]
        keys, rare = self._usual_and_rare(settings, (), session.data)
        rows.draw(key for key in keys if key.name not in _TEXT_KEYS)
        rows.draw(key for key in keys_of(Level) if key.name == "board")
        if "board" in session.data and self._button("Done" if mouse.tool is HOLE_TOOL else "Click holes on the field"):
            mouse.set_tool(None if mouse.tool is HOLE_TOOL else HOLE_TOOL)
        rows.draw(key for key in keys if key.name in _TEXT_KEYS)
        NameRows(self._paint, self._warn, session, self.boxes).draw()
        self._draw_rare(rows, rare)
        if (self._shows_rare_keys or "view" in session.data) and self._button("Draw the opening view"):
            mouse.set_tool(VIEW_TOOL)

    def _draw_list(self, selected: list[Item]) -> None:
        session = self._workspace.session
        if not selected and self._workspace.file.path is None:
            report.draw_first_steps(self._workspace, self._paint)
        if item_edits.can_join(selected) and self._button("Join them into one piece"):
            commands.join(session)
        if items := selected or session.items:
            form.heading(self._paint, "Selected" if selected else "Parts")
        for item in items[:_MOST_LISTED]:
            aside = f"part of {item.lead.part.id}" if item.lead else "tray" if item.is_in_tray else ""
            aside = aside or " ".join((getattr(item.part, "text", "") or "")[:60].split())
            aside = self._paint.shortened(aside, theme.SMALL, 130)
            color = theme.WARNING if item.ref in session.preview.faulty else theme.TEXT
            with form.id_scope(item.ref):
                if form.list_item(self._paint, _name(item), aside, glyphs.kind_icon(item.part.kind), color):
                    self._workspace.reveal(item.ref)
        if len(items) > _MOST_LISTED:
            form.paragraph(f"and {len(items) - _MOST_LISTED:,} more", theme.FAINT)


def _name(item: Item) -> str:
    if item.is_placed:
        return f"Placed {item.part.id}"
    name = link_rows.part_name(item)
    return name if item.is_part else f"{name}: {'second pose' if item.is_second_pose else 'rail'}"


def _takes_many_shapes(kind: str, model: type) -> bool:
    return issubclass(model, Shaped) and issubclass(model, Optic) and len(tools_for(kind)) > 1


def _implied_defaults(item: Item) -> Data:
    """The defaults that depend on the part's other keys."""
    match part := item.model:
        case Laser() if len(part.wavelengths) == 1:
            return {"wavelength": part.wavelengths[0], "angle": round(part.opening_angle, 4)}
        case Annotation():
            return {"size": round(TEXT_SIZE * item.unit, 12)}
        case Receiver() if part.least_power:
            return {"needs": part.least_power}
        case Glass() if not (part.material or part.cauchy):
            return {"at": pair(item.center), "turn": True, "index": 1.5}
        case Fiber():
            return {"at": pair(item.center), "turn": True, "core": part.core_index}
        case Optic():
            return {"at": pair(item.center), "turn": True}
    return {}


def _is_hidden(name: str, item: Item) -> bool:
    """Whether an unset key is irrelevant to this part, and so gets no row."""
    part = item.model
    if name in SHAPE_KEYS:
        return not isinstance(part, Shaped) or bool(part.shape_keys)
    if isinstance(part, Component) and name in ("tray", "rail", *_WIRE_KEYS):
        is_shown = {"tray": False, "rail": bool(part.tray), "move": wiring.can_move(part)}
        return "part_of" in item.table or not is_shown.get(name, True)
    if isinstance(part, Optic):
        is_open = item.outline is not None and not item.outline.closed
        has_own_place = figure_center(part) is not None and not has_origin(item.table, part)
        hidden = {"turn": not part.tray, "hollow": is_open}
        hidden |= {"at": has_own_place or bool(part.tray), "angle": has_own_place}
        hidden["invert"] = "band" not in item.table and "color" not in item.table
        return hidden.get(name, False)
    return name == "aim" or (name == "at" and item.is_in_tray)
