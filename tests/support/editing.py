"""Works the editor's logic as a mouse would, with no window."""

from game.app.editor.canvas.mouse import CanvasMouse
from game.app.editor.canvas.tools import default_tool, tools_for
from game.app.editor.document.lighting import Lighting
from game.app.editor.document.session import EditSession
from game.files.level.document import Document
from game.files.level.reader import parse_level


class Designer:
    def __init__(self, text="format = 1\n"):
        self.session = EditSession(Document.parse(text))
        self.mouse = CanvasMouse(self.session)
        self.lighting = Lighting()

    @property
    def data(self):
        return self.session.data

    @property
    def text(self):
        return self.session.document.text

    @property
    def level(self):
        return parse_level(self.text)

    @property
    def picture(self):
        self.lighting.show(self.session.preview, in_motion=not self.session.is_committed)
        return self.lighting.picture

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


MACHINE_ON_A_BOARD = """\
[board]
step = 1

[[laser]]
at = [1, 2]

[[laser]]
id = "torch"
tray = 1
when = "key"

[[switch]]
id = "key"
at = [4, 2]
through = true
latch = true

[[switch]]
at = [4, 8]
colors = ["red", "green"]

[[wall]]
id = "door"
line = [[7, 1], [7, 3]]
unless = "key"

[[wall]]
path = "M 8 1 L 8 3"
part_of = "door"

[[mirror]]
line = [[-0.6, 0], [0.6, 0]]
at = [10, 4]
move = { when = "key", at = [10, 2], angle = 45 }

[[mirror]]
id = "scope"
tray = 2
line = [[-0.3, -0.3], [0.3, 0.3]]
rail = [[3, 6], [12, 6]]

[[mirror]]
line = [[-0.3, 0.7], [0.3, 1.3]]
part_of = "scope"

[[zone]]
rectangle = [[12, 1], [15, 5]]
takes = "torch"

[[target]]
at = [10, 8]

[solution]
place = [{ piece = "scope", at = [6, 6] }, { piece = "torch", at = [14, 2] }]
"""
