import kouten
import pytest

TWO_PARTS = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 0 0 0.1\no 床\nf 1 2 3 4\no wall\nf 1 2 5\n"


def test_a_triangle_leads_back_to_the_files_face_and_part(tmp_path):
    path = tmp_path / "部屋.obj"
    path.write_text(TWO_PARTS, encoding="utf-8")
    mesh = kouten.load(path)
    assert mesh.vertices[mesh.triangles[2, 2]].tolist() == [0, 0, 0.1]
    assert mesh.triangle_face.tolist() == [0, 0, 1]
    assert [mesh.parts[part] for part in mesh.triangle_part] == ["床", "床", "wall"]


def test_what_cannot_be_opened_is_an_os_error(tmp_path):
    with pytest.raises(FileNotFoundError):
        kouten.load(tmp_path / "missing.stl")
    with pytest.raises(IsADirectoryError):
        kouten.load(tmp_path)


def test_a_broken_file_names_its_line(tmp_path):
    path = tmp_path / "broken.obj"
    path.write_text("v 0 0 0\nf 1 2 3\n")
    with pytest.raises(ValueError, match=r"broken\.obj:2"):
        kouten.load(path)


def test_a_loaders_warning_is_a_python_warning(tmp_path):
    path = tmp_path / "crossed.obj"
    path.write_text("v 0 0 0\nv 2 1 0\nv 2 0 0\nv 0 3 0\nf 1 2 3 4\n")
    with pytest.warns(kouten.ModelWarning, match="cross"):
        assert len(kouten.load(path).triangles) == 2
