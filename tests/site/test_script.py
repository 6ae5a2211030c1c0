"""site_build.sh, in a copy of its files whose tools are stand-ins that record how they were called."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
CHECKS = ["ruff", "biome", "mypy", "tsc", "node", "lint-imports", "actionlint", "pytest"]
SHELL_TOOLS = ["bash", "cat", "cksum", "dirname", "head", "mkdir"]


class Checkout:
    def __init__(self, folder):
        self.folder = folder
        for name in ("site_build.sh", "pyproject.toml", "requirements.txt", "package-lock.json"):
            shutil.copy(ROOT / name, folder)
        for name in ("bin", ".venv/bin", "node_modules"):
            (folder / name).mkdir(parents=True)
        for name in SHELL_TOOLS:
            (folder / "bin" / name).symlink_to(shutil.which(name))
        for name in (
            *CHECKS,
            "npm",
            "chromium-headless-shell",
            "WebKitWebDriver",
            "Xvfb",
            "rules-py",
            "../.venv/bin/python",
        ):
            self.tool(name)

    def tool(self, name, then=""):
        file = self.folder / "bin" / name
        file.write_text(f'#!/bin/sh\necho "{file.name} $*" >> calls\n{then}\n')
        file.chmod(0o755)

    def run(self, *arguments, **more):
        """The finished script, and the calls that it made."""
        (self.folder / "calls").write_text("")
        env = {"PATH": str(self.folder / "bin"), "HOME": str(self.folder), **more}
        command = [self.folder / "site_build.sh", *arguments]
        done = subprocess.run(command, env=env, capture_output=True, text=True, check=False, timeout=60)
        return done, (self.folder / "calls").read_text()


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path)


def test_only_a_change_of_pins_installs_again(checkout):
    _, calls = checkout.run("test")
    assert "pip install" in calls
    assert "npm ci" in calls
    _, calls = checkout.run("test")
    assert "pip install" not in calls
    assert "npm" not in calls
    (checkout.folder / "requirements.txt").write_text("ruff==1\n")
    assert "pip install" in checkout.run()[1]


@pytest.mark.parametrize("check", CHECKS)
def test_any_failing_check_fails_the_run_and_the_rest_still_run(checkout, check):
    checkout.tool(check, "exit 1")
    done, calls = checkout.run("test")
    assert done.returncode == 1
    assert check in done.stderr.splitlines()[-1]
    assert {call.split()[0] for call in calls.splitlines()} >= set(CHECKS)
    assert "pytest -q -n auto\n" in calls


def test_the_tests_run_beside_the_other_checks_and_print_after_them(checkout):
    checkout.tool("pytest", 'echo "said $2"; : > started')
    checkout.tool("ruff", "until [ -e started ]; do :; done; echo said ruff")
    done, _ = checkout.run("test")
    said = [line.removeprefix("said ") for line in done.stdout.splitlines() if line.startswith("said")]
    assert (done.returncode, said) == (0, ["ruff", "ruff", "--nbval", "-n"])


def test_what_cannot_be_had_is_one_line(checkout):
    (checkout.folder / ".venv/bin/python").unlink()
    checkout.tool("uv", '[ "$1" = --version ] || { echo many; echo lines; exit 1; }')
    done, _ = checkout.run()
    assert done.returncode == 1
    assert done.stderr.splitlines()[1:] == ["site_build.sh: cannot get Python 3.13; see .cache/setup.log"]

    (checkout.folder / "bin/npm").unlink()
    assert checkout.run()[0].stderr == "site_build.sh: cannot find npm: install Node.js 20 or later\n"


def test_a_uv_from_before_0_8_fetches_python_and_a_newer_adds_none_to_the_path(checkout):
    checkout.tool("fetched")
    (checkout.folder / ".venv/stamp").write_text("/another/checkout\n")
    old_uv = """case "$*" in
      *--no-bin* | *--managed-python*) exit 2 ;;
      *install*) echo "bin=$UV_PYTHON_INSTALL_BIN" >> calls ;;
      *find*) echo fetched ;;
    esac"""
    checkout.tool("uv", old_uv)
    done, calls = checkout.run()
    assert done.returncode == 0, done.stderr
    assert "bin=0" in calls
    assert "fetched -m venv" in calls


def test_webkit_comes_from_debian_and_may_be_lacking_anywhere_but_in_ci(checkout):
    (checkout.folder / "bin/WebKitWebDriver").unlink()
    checkout.tool("id", "echo 0")
    checkout.tool("grep")
    checkout.tool("apt-get")
    done, calls = checkout.run("test", CI="true")
    assert (done.returncode, "webkit2gtk-driver xvfb" in calls) == (0, True)

    checkout.tool("apt-get", "echo many; echo lines; exit 1")
    done, calls = checkout.run("test")
    assert (done.returncode, "pytest -q -n auto" in calls) == (0, True)
    assert [line.partition(":")[0] for line in done.stderr.splitlines()[1:]] == [
        "Cannot get WebKit, so its tests are skipped"
    ]
    done, _ = checkout.run("test", CI="true")
    assert (done.returncode, "cannot get WebKit" in done.stderr) == (1, True)


def test_actionlint_comes_from_conda_forge_once_and_may_be_lacking_anywhere_but_in_ci(checkout):
    checkout.run("test")
    (checkout.folder / "bin/actionlint").rename(checkout.folder / "fetched")
    checkout.tool("../.venv/bin/python", '[ "$1" != - ] || { echo many; echo lines; exit 1; }')
    done, calls = checkout.run("test")
    assert (done.returncode, "pytest -q -n auto" in calls) == (0, True)
    assert [line.partition(",")[0] for line in done.stderr.splitlines()[1:]] == ["Cannot get actionlint"]
    done, _ = checkout.run("test", CI="true")
    assert (done.returncode, "cannot get actionlint" in done.stderr) == (1, True)

    install = f'mkdir -p "$3/bin"; {shutil.which("cp")} fetched "$3/bin/actionlint"'
    checkout.tool("../.venv/bin/python", f'if [ "$1" = - ]; then {install}; fi')
    for fetches in (True, False):
        done, calls = checkout.run("test", CI="true")
        assert (done.returncode, "python - actionlint==" in calls) == (0, fetches)
        assert "actionlint .github/workflows/" in calls


@pytest.mark.skipif(not (shutil.which("actionlint") or os.environ.get("CI")), reason="site_build.sh gets actionlint")
@pytest.mark.parametrize(
    ("file", "old", "new"),
    [("publish.yml", "needs: [test, build]", "needs: [tests, build]"), ("test.yml", "ubuntu-24.04", "ubuntu-24.40")],
)
def test_the_real_actionlint_passes_the_workflows_and_fails_a_broken_one(checkout, file, old, new):
    workflows = shutil.copytree(ROOT / ".github/workflows", checkout.folder / ".github/workflows")
    (checkout.folder / "bin/actionlint").unlink()
    (checkout.folder / "bin/actionlint").symlink_to(shutil.which("actionlint"))
    assert checkout.run("test")[0].returncode == 0
    (workflows / file).write_text((workflows / file).read_text("utf-8").replace(old, new), "utf-8")
    done, _ = checkout.run("test")
    assert (done.returncode, f"{file}:" in done.stdout, "failed: [actionlint" in done.stderr) == (1, True, True)


def test_every_job_runs_on_the_ubuntu_that_has_webkits_driver():
    workflows = "".join(it.read_text("utf-8") for it in (ROOT / ".github/workflows").iterdir())
    assert set(re.findall(r"runs-on: (.*)", workflows)) == {"ubuntu-24.04"}
