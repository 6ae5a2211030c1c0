"""The wheel that a site publishes, and that a new project installs."""

import subprocess
import sys
import zipfile
from importlib.metadata import distributions, version

from rules_py.site.build.wheel import write_wheel


def test_pip_installs_the_engine_with_its_command_and_extras_and_only_the_books_given(tmp_path):
    wheel = write_wheel(tmp_path / "new", {"酒場, 夜.py": b"", "tavern.py": b"MUGS = 2"})
    target = tmp_path / "installed"
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", "--no-compile", "-t", target, wheel], check=True)
    (installed,) = distributions(path=[str(target)])
    assert (installed.name, installed.version) == ("rules-py", version("rules-py"))
    assert "site" in installed.metadata.get_all("Provides-Extra")
    assert {"rules-py", "rulebook"} <= installed.entry_points.names
    assert (target / "tavern.py").read_text() == "MUGS = 2"
    assert (target / "酒場, 夜.py").is_file()
    assert (target / "rules_py/site/build/base.yml").is_file()
    assert [path.name for path in (target / "rules_py/books").iterdir()] == ["__init__.py"]


def test_the_same_files_give_the_same_wheel_with_its_licence(tmp_path):
    first, second = (write_wheel(tmp_path / name, version="0") for name in "ab")
    assert first.name == "rules_py-0-py3-none-any.whl"
    assert first.read_bytes() == second.read_bytes()
    with zipfile.ZipFile(first) as archive:
        assert b"\nVersion: 0\n" in archive.read("rules_py-0.dist-info/METADATA")
        assert b"MIT" in archive.read("rules_py-0.dist-info/licenses/LICENSE")
