import pytest

from game.render.offscreen import hidden_renderer
from tests.support.pictures import camera_for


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
