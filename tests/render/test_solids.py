import numpy as np
import pytest

from game.render.quality import AutoQuality, Quality
from game.render.scene import crystal, solids
from game.render.scene.solids import JOINED, TURNS, edge_rows
from game.render.scene.trophy import tetrahedra, trophy_depth, trophy_vertices


def volume(triangles):
    return np.linalg.det(triangles).sum() / 6


@pytest.mark.parametrize("seed", range(3))
def test_voronoi_cells_fill_the_crystal_and_each_is_nearest_to_its_seed(seed):
    seeds = np.random.default_rng(seed).uniform((-0.3, -0.3, 0.2), (0.3, 0.3, 2), (10, 3))
    cells = crystal.voronoi_cells(crystal.whole(), seeds)
    assert sum(map(volume, cells)) == pytest.approx(volume(crystal.whole()))
    for own, cell in enumerate(cells):
        distances = np.linalg.norm(cell.reshape(-1, 1, 3) - seeds, axis=2)
        assert (distances[:, own] <= distances.min(axis=1) + 1e-9).all()


def test_shards_start_as_the_crystal_bounce_on_the_table_and_rest_and_then_vanish():
    frames = np.array([crystal.shattered(seconds) for seconds in np.linspace(0, crystal.REST_SECONDS, 101)])
    assert frames[0][..., 2].max() == pytest.approx(crystal.whole()[..., 2].max())
    assert volume(frames[-1]) == pytest.approx(volume(crystal.whole()))
    assert frames[..., 2].min() > -1e-9
    heights = frames[..., 2].mean(axis=2)
    rises_again = (np.diff(heights, axis=0)[:-1] < 0) & (np.diff(heights, axis=0)[1:] > 0)
    assert rises_again.any(axis=0).all()
    assert np.array_equal(frames[98], frames[-1])
    assert frames[-1][..., 2].max() < 1
    assert 0 < volume(crystal.shattered(2)) < volume(frames[-1])
    assert volume(crystal.shattered(crystal.SECONDS)) == pytest.approx(0)


def test_shards_stay_on_the_table():
    assert crystal.shattered(2)[..., 0].min() < -3
    assert crystal.shattered(2, near=(-1, -9))[..., 0].min() > -1.6


@pytest.mark.parametrize("depth", range(4))
def test_the_trophy_is_a_sierpinski_tetrahedron_in_four_colours(depth):
    pieces = tetrahedra(depth)
    assert len(pieces) == 4**depth
    sides = np.linalg.norm(pieces[:, 1:] - pieces[:, :1], axis=2)
    assert sides == pytest.approx((8 / 3) ** 0.5 / 2**depth)
    vertices = trophy_vertices(depth, np.eye(3))
    assert len(np.unique(vertices[:, 8:11], axis=0)) == 4
    assert volume(vertices[:, :3].reshape(-1, 3, 3)) > 0


def test_the_trophy_gains_a_level_for_each_third_of_the_stars():
    assert [trophy_depth(stars, 30) for stars in (0, 9, 10, 20, 29, 30)] == [0, 0, 1, 2, 2, 3]


@pytest.mark.parametrize("subdivisions", range(5))
def test_a_sphere_has_four_times_the_triangles_at_each_step(subdivisions):
    sphere = solids.unit_sphere(subdivisions)
    assert len(sphere) == 8 * 4**subdivisions
    assert np.linalg.norm(sphere, axis=2) == pytest.approx(1)


def test_edges_know_their_joints_in_rings_and_open_chains():
    square = np.array([(0, 0), (1, 0), (1, 0), (1, 1), (0, 1), (0, 0)], float)
    table = edge_rows([square, np.array([(5, 5), (6, 5), (6, 4)], float)])
    assert table[:, TURNS].tolist() == [[1, 1]] * 4 + [[0, -1], [-1, 0]]
    assert table[:, JOINED].tolist() == [[1, 1]] * 4 + [[0, 1], [1, 0]]


def test_high_quality_is_chosen_and_given_up_by_the_time_that_frames_take():
    def auto_quality(*seconds, tilted=False):
        return AutoQuality(iter(seconds).__next__, tilted=tilted)

    assert auto_quality(1, 0.012, 0.012, 0.012).quality == Quality.MEDIUM
    assert auto_quality(1, 0.012, tilted=True).quality == Quality.HIGH
    quick = auto_quality(1, 0.01, 0.002)
    for seconds in (0.1, 0.1, 0.002, 0.1, 0.1):
        quick.record_frame(seconds)
    assert quick.quality == Quality.HIGH
    quick.record_frame(0.1)
    assert quick.quality == Quality.MEDIUM
