"""The typefaces in imgui's atlas."""

from imgui_bundle import imgui

from game.app import theme
from game.places import ASSETS

# FreeType's hinting rounds each letter's width, which spaces words unevenly.
_NO_HINTING = 1


class Fonts:
    """When imgui drops some sizes of a face and keeps others, it may rasterise the next letter at the wrong one.

    So every size counts as used in every frame, and all are dropped together when the density changes.
    """

    def __init__(self) -> None:
        self._atlas = imgui.get_io().fonts
        self._atlas.font_loader_flags = _NO_HINTING
        self._faces = {
            name: self._atlas.add_font_from_file_ttf(str(ASSETS / "fonts" / name), theme.SMALL.size)
            for name in (theme.REGULAR, theme.BOLD, theme.DISPLAY)
        }
        self._density: float | None = None

    def __getitem__(self, name: str) -> imgui.ImFont:
        return self._faces[name]

    def new_frame(self, density: float) -> None:
        """Begins imgui's frame, at this many pixels to a point."""
        if self._density not in (None, density):
            for face in self._faces.values():
                imgui.internal.im_font_atlas_font_discard_bakes(self._atlas, face, 0)
        self._density = density
        imgui.get_io().display_framebuffer_scale = imgui.ImVec2(density, density)
        imgui.new_frame()
        for style in theme.TYPES:
            self._faces[style.font].current_rasterizer_density = density
            self._faces[style.font].get_font_baked(style.size)
