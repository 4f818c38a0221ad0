"""A frame of a drag in the editor, with its light and without its drawing, beside reading the text again."""

import statistics
import time
from collections.abc import Callable

from game.app.editor.document.edits import item_edits
from game.app.editor.document.lighting import Lighting
from game.app.editor.document.session import EditSession
from game.files.level.catalog import find_level
from game.files.level.document import Document
from game.files.level.reader import parse_level
from game.files.level.writer import data_text
from game.puzzle.model.state import State
from game.puzzle.simulate.light import trace_light

FRAMES = 30


def blocks(count: int) -> str:
    corners = ((1 + 14 * (n % 40) / 40, 1 + 7 * (n // 40) / 25) for n in range(count))
    glass = [{"polygon": [[x, y], [x + 0.2, y], [x + 0.1, y + 0.15]]} for x, y in corners]
    return data_text({"laser": [{"at": [0.5, 0.5], "angle": 20}], "glass": glass})


def milliseconds(frame: Callable[[int], object]) -> float:
    times = []
    for number in range(1, FRAMES + 1):
        start = time.process_time()
        frame(number)
        times.append(time.process_time() - start)
    return 1000 * statistics.median(times)


def measure(text: str) -> tuple[float, float, float]:
    session, lighting = EditSession(Document.parse(text)), Lighting()
    document, item = session.document, next(item for item in session.items if item.outline and not item.is_in_tray)

    def moved(number: int) -> dict:
        return item_edits.moved(document.data, [item], (0, -number / 1000))

    def drag(number: int) -> None:
        session.preview_change(moved(number))
        lighting.show(session.preview, in_motion=True)

    def drop(number: int) -> None:
        session.commit(moved(number))
        lighting.show(session.preview, in_motion=False)

    def through_text(number: int) -> None:
        trace_light(parse_level(document.edited(moved(number)).text), State())

    return milliseconds(drag), milliseconds(drop), milliseconds(through_text)


def main() -> None:
    bundled = {"bank shot": "bank-shot", "every part": "every-part"}
    texts = {name: find_level(level_id).read_text(encoding="utf-8") for name, level_id in bundled.items()}
    texts |= {f"{count:,} prisms": blocks(count) for count in (100, 1000)}
    print(f"{'median CPU ms':<16}{'drag':>8}{'drop':>8}{'through text':>14}")
    for name, text in texts.items():
        drag, drop, through_text = measure(text)
        print(f"{name:<16}{drag:>8.1f}{drop:>8.1f}{through_text:>14.1f}")


if __name__ == "__main__":
    main()
