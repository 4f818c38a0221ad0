"""Works the editor's logic as a mouse would, with no window."""

from game.app.editor.hand import Hand
from game.app.editor.session import Session
from game.app.editor.tools import tools_for, usual_tool
from game.files.level.document import Document
from game.files.level.reader import parse_level


class Designer:
    def __init__(self, text="format = 1\n"):
        self.session = Session(Document.parse(text))
        self.hand = Hand(self.session)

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
            self.hand.move(point)
            self.hand.press(adding)
            self.hand.release()

    def right_click(self, point):
        self.hand.move(point)
        return self.hand.right_click()

    def drag(self, start, *way, release=True):
        self.hand.move(start)
        self.hand.press()
        for point in way:
            self.hand.move(point)
        if release:
            self.hand.release()

    def grip(self, role):
        return next(grip.at for grip in self.hand.grips() if grip.role == role)

    def draw(self, kind, *points, shape=None):
        tool = next(tool for tool in tools_for(kind) if tool.drawing.name == shape) if shape else usual_tool(kind)
        self.hand.take(tool)
        self.click(*points)
        if tool.drawing.open_ended:
            self.right_click(points[-1])
