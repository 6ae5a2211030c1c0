"""`rules-py new` and `build`, run as an author runs them."""

import codecs
import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
pytestmark = [pytest.mark.long, pytest.mark.xdist_group("commands")]


def rules_py(*arguments, python=(), umask=-1, cwd=ROOT, **env):
    command = [sys.executable, *python, "-m", "rules_py", *map(str, arguments)]
    env = os.environ | env
    return subprocess.run(command, cwd=cwd, env=env, umask=umask, capture_output=True, text=True, check=False)


def refusal(done):
    """The one line with which a command failed."""
    assert done.returncode == 1, done.stderr
    (line,) = done.stderr.splitlines()
    return line


def edit(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new), "utf-8")


def files(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def starter(tmp_path_factory):
    folder = tmp_path_factory.mktemp("starter") / "house rules"
    assert rules_py("new", folder, "--python").returncode == 0
    return folder


@pytest.fixture
def project(starter, tmp_path):
    return shutil.copytree(starter, tmp_path / "卓の rules")


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def build(project, out):
    return lambda *arguments, **options: rules_py("build", out, "--project", project, *arguments, **options)


def test_new_leaves_a_used_folder_alone(project):
    edit(project / "house_rules.py", "Might", "Brawn")
    before = files(project)
    assert "not empty" in refusal(rules_py("new", project))
    assert files(project) == before


def test_build_refuses_a_folder_it_did_not_make(build, out):
    out.mkdir()
    (out / "campaign.txt").write_text("ten years of notes")
    assert "not made by rules-py" in refusal(build())
    assert files(out) == {"campaign.txt": b"ten years of notes"}


def test_build_refuses_a_folder_among_the_pages(project):
    assert "among the pages" in refusal(rules_py("build", "docs/en/site", cwd=project))
    assert not (project / "docs/en/site").exists()


def test_a_rebuild_replaces_only_its_own_files_and_a_failed_one_nothing(build, project, out):
    (project / "docs/en/old.md").write_text("# Old\n")
    assert build().returncode == 0
    assert (out / "old/index.html").exists()
    (out / "CNAME").write_text("example.org")
    (project / "docs/en/old.md").unlink()
    assert build().returncode == 0
    before = files(out)
    assert "old/index.html" not in before
    assert before["CNAME"] == b"example.org"
    edit(project / "docs/en/index.md", "cellar-door", "attic-door")
    assert build().returncode == 1
    assert files(out) == before


@pytest.mark.parametrize("umask", [0o022, 0o007])
def test_every_file_and_folder_is_as_open_as_the_umask_allows(tmp_path, out, umask):
    project = tmp_path / "project"

    def modes(folder):
        return {(path.is_dir(), path.stat().st_mode & 0o777) for path in [folder, *folder.rglob("*")]}

    assert rules_py("new", project, "--python", umask=umask).returncode == 0
    assert modes(project) == {(True, 0o777 & ~umask), (False, 0o666 & ~umask)}
    shutil.copytree(project / "docs/en", project / "docs/ja")
    assert rules_py("build", out, "--project", project, umask=umask).returncode == 0
    assert (out / "ja/index.html").exists()
    assert modes(out) == {(True, 0o777 & ~umask), (False, 0o666 & ~umask)}


def test_changing_a_rule_leaves_the_runtime_under_the_same_names(build, project, out):
    assert build().returncode == 0
    before = files(out / "assets/rulebook")
    edit(project / "house_rules.py", "Bursts open", "Gives way")
    assert build().returncode == 0
    after = files(out / "assets/rulebook")
    changed = sorted(name.rpartition("-")[0] for name in after.keys() - before)
    assert changed == ["lab", "lab-source", "rulebook", "rules", "worker"]
    assert all(after[name] == before[name] for name in after.keys() & before)


def test_a_japanese_project_is_served_at_the_root(build, project, out):
    (project / "docs/en").rename(project / "docs/ja")
    assert build(SITE_URL="https://example.org/rules").returncode == 0
    page = (out / "index.html").read_text("utf-8")
    assert '<html lang="ja"' in page
    assert 'href="https://example.org/rules/"' in page
    assert not (out / "ja").exists()


@pytest.mark.parametrize(
    ("file", "old", "new", "expected"),
    [
        ("house_rules.py", "-> Shove:", "-> Shove", ["house_rules.py:17", "expected ':'"]),
        ("house_rules.py", "roll + might", "roll + mihgt", ["house_rules.py:19", "mihgt"]),
        ("house_rules.py", "might: Might,", "might: int,", ["house_rules.py", "might"]),
        ("house_rules.py", "might: Might,", "might: Mihgt,", ["house_rules.py:17", "Mihgt"]),
        ("house_rules.py", "from typing", "import yaml\nfrom typing", ["house_rules.py", "yaml", "browser"]),
        ("examples.toml", "total = 9", "total = 10", ["examples.toml", "cellar-door", "should be 10"]),
        ("examples.toml", "[3, 4]", "[3, 4", ["examples.toml", "line"]),
        ("docs/en/index.md", "rules.force_door", "rules.force_gate", ["index.md", "force_gate"]),
        ("docs/en/index.md", "cellar-door", "attic-door", ["index.md", "attic-door"]),
        ("docs/en/index.md", "your Might", "your [Might](stats.md)", ["index.md", "stats.md"]),
        ("book.toml", "title =", "titel =", ["book.toml", "titel"]),
        ("mkdocs.yml", "[house_rules]", "[house_rulez]", ["mkdocs.yml", "house_rulez"]),
        ("mkdocs.yml", "[house_rules]", "house_rules", ["mkdocs.yml", "list"]),
        ("mkdocs.yml", "[house_rules]", "[house_rules", ["mkdocs.yml", "line"]),
    ],
)
def test_a_mistake_is_reported_with_its_file(build, project, file, old, new, expected):
    edit(project / file, old, new)
    done = build()
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    assert [words for words in expected if words not in done.stderr] == [], done.stderr


def test_a_build_within_a_project_is_of_that_project(project, out):
    assert rules_py("build", out, cwd=project).returncode == 0
    assert (out / "index.html").is_file()
    assert not (out / "cthulhu").exists()


def test_a_project_saved_on_windows_builds(build, project, out):
    for name, content in files(project).items():
        (project / name).write_bytes(codecs.BOM_UTF8 + content.replace(b"\n", b"\r\n"))
    done = build()
    assert (done.returncode, done.stderr) == (0, "")
    assert "Bursts open" in (out / "index.html").read_text("utf-8")


def test_the_command_takes_a_projects_books(project):
    shove = ("house_rules.force_door", "--project", project, "--might", "2", "--sturdiness", "9")
    listed = rules_py("list", "--project", project).stdout.splitlines()
    assert (listed[0], [it.split()[0] for it in listed[1:]]) == (
        "house_rules.force_door  Forcing a door",
        ["dice.roll"],
    )
    assert rules_py(*shove, "--dice", "3", "4").stdout.startswith("The door: Bursts open")
    assert "58.3%" in rules_py(*shove, "--odds", "opens").stdout
    assert "Try: rules-py house_rules.force_door --project" in rules_py("force_door", "--project", project).stderr


def test_a_rule_may_have_an_input_named_project(project):
    edit(project / "house_rules.py", "sturdiness", "project")
    shove = ("house_rules.force_door", "--project", project, "--might", "2", "--dice", "3", "4")
    assert "--input-project: Enter" in rules_py(*shove).stderr
    assert rules_py(*shove, "--input-project", "10").stdout.startswith("The door: Holds")


def test_a_project_that_the_command_cannot_use_gets_one_line(project, tmp_path):
    assert "rules-py new" in refusal(rules_py("list", "--project", tmp_path))
    assert "[site]" in refusal(rules_py("list", "--project", project, python=["-S"]))
    edit(project / "house_rules.py", "might: Might,", "might: Mihgt,")
    assert "house_rules.py:17" in refusal(rules_py("list", "--project", project))


def test_wrong_arguments_get_one_line(build, out, tmp_path):
    assert "house_rules" in refusal(build("--book", "nope"))
    assert "SITE_URL" in refusal(build(SITE_URL="example.org/rules"))
    assert "rules-py new" in refusal(rules_py("build", out, "--project", tmp_path))


def test_a_missing_extra_gets_one_line(build):
    assert "[site]" in refusal(build(python=["-S"]))


def test_a_missing_npm_gets_one_line(build, tmp_path):
    assert "install Node.js" in refusal(build(PATH="", HOME=str(tmp_path), XDG_CACHE_HOME=str(tmp_path)))


def test_a_repeat_build_does_not_need_npm(build, tmp_path):
    assert build().returncode == 0
    (tmp_path / "node").symlink_to(shutil.which("node"))
    assert build(PATH=str(tmp_path)).returncode == 0


def test_the_wrong_python_gets_one_line(monkeypatch, capsys, out):
    from rules_py.site.build.commands import main

    with monkeypatch.context() as patch:
        patch.setattr(sys, "version_info", (3, 11, 7))
        assert main(["build", str(out)]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert "needs Python 3.13" in line


def test_a_port_in_use_gets_one_line(project):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port" in refusal(rules_py("serve", "--project", project, "--port", taken.getsockname()[1]))
