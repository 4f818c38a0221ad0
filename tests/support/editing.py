"""Works the editor's logic as a mouse would, with no window."""

from game.app.editor.canvas.mouse import CanvasMouse
from game.app.editor.canvas.tools import default_tool, tools_for
from game.app.editor.document.session import EditSession
from game.files.level.document import Document
from game.files.level.reader import parse_level


class Designer:
    def __init__(self, text="format = 1\n"):
        self.session = EditSession(Document.parse(text))
        self.mouse = CanvasMouse(self.session)

    @property
    def data(self):
        return self.session.data

    @property
    def text(self):
        return self.session.document.text

    @property
    def level(self):
        return parse_level(self.text)

    def item(self, *ref):
        return self.session.preview.items[ref]

    def click(self, *points, adding=False):
        for point in points:
            self.mouse.move(point)
            self.mouse.press(adding)
            self.mouse.release()

    def right_click(self, point):
        self.mouse.move(point)
        return self.mouse.right_click()

    def drag(self, start, *way, release=True):
        self.mouse.move(start)
        self.mouse.press()
        for point in way:
            self.mouse.move(point)
        if release:
            self.mouse.release()

    def gizmo(self, role):
        return next(gizmo.at for gizmo in self.mouse.gizmos() if gizmo.role == role)

    def draw(self, kind, *points, shape=None):
        tool = next(tool for tool in tools_for(kind) if tool.mode.name == shape) if shape else default_tool(kind)
        self.mouse.set_tool(tool)
        self.click(*points)
        if tool.mode.open_ended:
            self.right_click(points[-1])
