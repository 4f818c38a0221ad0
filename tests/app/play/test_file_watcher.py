"""Reloading a level's file while it is played."""

from game.app.play.source import FileWatcher


def test_a_file_that_is_gone_for_a_moment_while_it_is_saved_is_no_error(tmp_path):
    path = tmp_path / "level.toml"
    path.write_text('name = "Old"')
    watch = FileWatcher(path)
    path.unlink()
    assert watch.poll(1) is None and not watch.problems
    path.write_text('name = "Newer"')
    assert [level.name for _ in range(4) if (level := watch.poll(1))] == ["Newer"]


def test_a_reload_brings_the_warnings_up_to_date(tmp_path):
    path = tmp_path / "level.toml"
    path.write_text("laser = [{ at = [1, 1] }]")
    watch = FileWatcher(path)
    for x, lines in (100, [2]), (10, []):
        path.write_text(f"laser = [{{ at = [1, 1] }}]\ntarget = [{{ at = [{x}, 1] }}]")
        assert [level for _ in range(2) if (level := watch.poll(1))]
        assert [warning.line for warning in watch.warnings] == lines
