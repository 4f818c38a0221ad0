"""Letters in the atlas, as sizes come and go."""

import random

import pytest
from imgui_bundle import imgui

from game.app.ui import theme
from game.app.ui.imgui_backend import Fonts

FLAT_CAPITALS, CAP_HEIGHT = "ABDEFHIKLMNPRTVWXYZ", 0.605


@pytest.fixture
def fonts():
    context = imgui.create_context()
    imgui.set_current_context(context)
    io = imgui.get_io()
    io.set_ini_filename(None)
    io.display_size = 800, 600
    io.backend_flags |= imgui.BackendFlags_.renderer_has_textures.value
    yield Fonts()
    imgui.destroy_context(context)


@pytest.mark.parametrize("seed", range(40))
def test_every_capital_has_the_height_of_its_own_size(fonts, seed):
    rng, density = random.Random(seed), 1
    for _ in range(400):
        density = rng.uniform(0.85, 3) if rng.random() < 0.05 else density
        fonts.new_frame(density)
        for style in rng.sample(theme.TEXT_STYLES, 2):
            baked = fonts[style.font].get_font_baked(style.size)
            glyph = baked.find_glyph(ord(rng.choice(FLAT_CAPITALS)))
            assert baked.rasterizer_density == pytest.approx(density)
            assert glyph.y1 - glyph.y0 == pytest.approx(CAP_HEIGHT * style.size, abs=1.5)
        imgui.render()
        for texture in imgui.get_platform_io().textures:
            is_unwanted = texture.status == imgui.ImTextureStatus.want_destroy
            texture.set_tex_id(0 if is_unwanted else 1)
            texture.set_status(imgui.ImTextureStatus.destroyed if is_unwanted else imgui.ImTextureStatus.ok)
