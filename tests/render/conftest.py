import pytest

from game.render.offscreen import hidden_renderer
from game.render.quality import Quality
from tests.support.pictures import SIZE, camera_for


@pytest.fixture(scope="module")
def renderer():
    """Held to OpenGL 3.3, where the driver is Mesa."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MESA_GL_VERSION_OVERRIDE", "3.3")
        patch.setenv("MESA_GLSL_VERSION_OVERRIDE", "330")
        with hidden_renderer() as renderer:
            yield renderer


@pytest.fixture
def draw(renderer):
    return lambda picture, **pose: renderer.image(picture, camera_for(picture, **pose)).astype(int)


@pytest.fixture
def frames(renderer):
    """Draws as the window does, until the renderer is no longer busy, and returns the frames."""
    from game.render.gl.resources import Framebuffer

    canvas = Framebuffer([], SIZE)

    def until_rest(picture, **pose):
        drawn = []
        while not drawn or renderer.busy:
            assert len(drawn) < 60
            canvas.bind()
            renderer.draw(picture, camera_for(picture, **pose), len(drawn) * 0.5)
            drawn.append(canvas.pixels().astype(int))
        return drawn

    yield until_rest
    renderer.quality, renderer.reduced_motion = Quality.AUTO, False
