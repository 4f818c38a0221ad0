from game.places import ASSETS


def test_shader_sources_are_ascii_since_some_drivers_refuse_anything_else():
    sources = list((ASSETS / "shaders").iterdir())
    assert sources
    assert [source.name for source in sources if not source.read_bytes().isascii()] == []
