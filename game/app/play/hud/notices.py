"""The lines under the field: why a move was refused, what light is cut, and what to do next."""

from game.app.play.context import PlayContext
from game.app.play.session import PlaySession
from game.app.play.tools.hud import tool_notice
from game.app.ui import theme
from game.app.ui.box import Box
from game.app.ui.painter import CENTER, Painter

_MARGIN = 90


def draw_notices(paint: Painter, play: PlayContext, about_sliders: str, panel_width: float) -> None:
    session, layout = play.session, play.controller.layout
    notices = session.refusal, session.cut_notice, about_sliders or next_notice(session), tool_notice(play.tools)
    if any(notices):
        _draw_lines(paint, layout.timeline._replace(top=layout.sliders.top), panel_width, list(filter(None, notices)))


def next_notice(session: PlaySession) -> str:
    """Tells the player what to do next, where that is not obvious."""
    verdict, playback = session.verdict, session.playback
    if session.drag and not session.drag.objection and verdict.stars > session.stars:
        return "That does it. Let go." if playback.frame.traced is playback.traced else ""
    if playback.is_paused and playback.step not in playback.traced.run.loop and verdict.stars > session.stars:
        return "The run is paused. Play it to its end."
    if session.concealed or playback.in_hand or not playback.has_played or verdict.solved:
        return ""
    if verdict.is_cut:
        return f"This cannot win: {verdict.shortfall}."
    if verdict.missing and all(goal.lapse for goal in verdict.missing) and (lapse := verdict.missing[0].lapse):
        return f"{verdict.missing[0].label.capitalize()}: {lapse.full}."
    return "Not yet. Change something, and fire again." if session.flight == 1 else ""


def _draw_lines(paint: Painter, below: Box, panel_width: float, texts: list[str]) -> None:
    """Lines along the bottom of the field, over the bar `below`. The first is the brightest."""
    room = below.width - panel_width - 2 * _MARGIN
    middle, bottom = below.center[0] - panel_width / 2, below.top - 16
    for row, text in reversed(list(enumerate(texts))):
        lines = paint.lines(text, theme.SMALL, room)
        width = max(paint.measure(line, theme.SMALL)[0] for line in lines) + 28
        height = 8 + len(lines) * theme.SMALL.size * theme.LEADING
        box = Box(middle - width / 2, bottom - height, width, height)
        paint.fill(box, theme.NIGHT.faded(0.8), 14)
        for line, cell in zip(lines, box.inset(4).rows(len(lines), 0), strict=True):
            paint.text(cell.center, line, theme.SMALL, theme.MUTED if row else theme.TEXT, CENTER)
        bottom = box.top - 2
