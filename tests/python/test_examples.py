import doctest
import re
import runpy
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

ROOT = Path(__file__).parents[2]


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(ROOT / "examples/python")
    return lambda name: runpy.run_path(ROOT / f"examples/python/{name}.py")


def test_sun_hours(run):
    hours = run("sun_hours")["hours"]
    assert (np.nanmin(hours), np.nanmax(hours)) == (0, 12)
    assert Image.open("sun_hours.png").size == (640, 480)
    assert np.loadtxt("sun_hours.csv", delimiter=",")[:, 3].tolist() == hours[~np.isnan(hours)].tolist()


def test_wall_thickness(run):
    # The bowl lies between two spheres that are 0.12 apart.
    assert np.nanmedian(run("wall_thickness")["thickness"]) == pytest.approx(0.12, abs=0.001)
    assert Image.open("wall_thickness.png").size == (640, 480)


def test_scan_deviation(run):
    # No point of the bowl is more than 2.3 from its axis, or moved by more than 1% of that.
    found = run("scan_deviation")
    assert -0.023 < found["deviation"].min() < -0.01 < 0.01 < found["deviation"].max() < 0.023
    assert np.loadtxt("scan_deviation.ply", skiprows=10).shape == (len(found["scan"]), 6)


def test_lidar_path(run):
    found = run("lidar_path")
    on_floor = found["points"][found["labels"] == found["mesh"].parts.index("floor")]
    assert len(on_floor) > 1000
    assert np.abs(on_floor[:, 1]).max() < 1e-12
    assert np.loadtxt("lidar_path.ply", skiprows=10).shape == (len(found["points"]), 6)


def test_distance_grid(run):
    found = run("distance_grid")
    grid, spacing = np.load("distance_grid.npy"), found["SPACING"]
    assert (grid < 0).sum() * spacing**3 == pytest.approx(found["model"].volume, rel=0.05)
    assert np.abs(np.diff(np.abs(grid), axis=1)).max() <= spacing * 1.0001


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_manual_prints_what_it_shows(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    blocks = re.findall(r"```pycon\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)
    results = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page, page, 0))
    assert results.attempted > 0
    assert results.failed == 0
