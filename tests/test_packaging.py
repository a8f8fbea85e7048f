import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]
FOLDERS = ("schema", "ingest", "wsd", "queries")


def test_the_wheel_lists_every_package_and_data_file():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]
    files = [path for folder in FOLDERS for path in (ROOT / folder).rglob("*.*") if "__pycache__" not in path.parts]
    packages = {".".join(["medsense", *path.parent.relative_to(ROOT).parts]) for path in files if path.suffix == ".py"}
    assert packages | {"medsense"} == set(settings["packages"])
    patterns = settings["package-data"]
    listed = {
        path for folder in FOLDERS for glob in patterns[f"medsense.{folder}"] for path in (ROOT / folder).glob(glob)
    }
    assert {path for path in files if path.suffix != ".py"} <= listed
