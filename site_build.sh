#!/usr/bin/env bash
# Sets up what it needs inside this folder, then builds, serves or checks the rulebook.
set -euo pipefail
cd "$(dirname "$0")"

usage() {
  cat <<'TEXT'
usage: ./site_build.sh [COMMAND] [ARGUMENT...]
  build      build site/ (the default); arguments go to `rules-py build`
  serve      build site/ and serve it on localhost; arguments go to `rules-py serve`
  test       run every check; with arguments, only pytest
  notebooks  write notebooks/examples/ and store the walk-throughs' outputs; arguments are books, or manual
  lab        open the notebooks in JupyterLab
  bench      run the benchmark
TEXT
}

log=.cache/setup.log
# Modules are compiled at first use and must then be kept. Compiling them all would nearly double pip's time.
unset PYTHONDONTWRITEBYTECODE

fail() {
  echo "site_build.sh: $*" >&2
  exit 1
}

# get WHAT COMMAND...: runs the command quietly, and says in one line if it fails.
get() {
  echo "Getting $1..." >&2
  "${@:2}" >"$log" 2>&1 || fail "cannot get $1; see $log"
}

is_python() {
  "$1" -c 'import ensurepip, sys; sys.exit(sys.version_info[:2] != (3, 13))' 2>/dev/null
}

# Pyodide runs 3.13, and can import only bytecode from the same minor version.
find_python() {
  for python in python3.13 python3 "${PYENV_ROOT:-$HOME/.pyenv}"/versions/3.13*/bin/python3; do
    if is_python "$python"; then return; fi
  done
  local uv
  if ! uv=$(command -v uv) || ! "$uv" --version >/dev/null 2>&1; then
    uv=.cache/uv/bin/uv
    [ -x "$uv" ] || get "uv, to fetch Python 3.13" python3 -m pip install --target .cache/uv uv
  fi
  # Variables rather than flags, since an older uv ignores a variable that it does not know.
  UV_PYTHON_INSTALL_BIN=0 get "Python 3.13" "$uv" python install 3.13
  python=$(UV_PYTHON_PREFERENCE=only-managed "$uv" python find --no-project --system 3.13)
}

# Each stamp holds what the last set-up was made from, so a second one downloads nothing.
setup_python() {
  local stamp
  stamp=$(pwd -P && cksum pyproject.toml requirements.txt)
  if is_python .venv/bin/python && [ "$(cat .venv/stamp 2>/dev/null)" = "$stamp" ]; then return; fi
  if ! is_python .venv/bin/python || [ "$(head -n 1 .venv/stamp 2>/dev/null || pwd -P)" != "$(pwd -P)" ]; then
    find_python
    get "a virtual environment" "$python" -m venv --clear .venv
  fi
  get "the Python packages" .venv/bin/python -m pip install --no-compile -r requirements.txt -e .
  echo "$stamp" >.venv/stamp
}

need_node() {
  command -v npm >/dev/null || fail "cannot find npm: install Node.js 20 or later"
}

setup_node() {
  local stamp
  stamp=$(cksum package-lock.json)
  if [ "$(cat node_modules/.stamp 2>/dev/null)" = "$stamp" ]; then return; fi
  get "the npm packages" npm ci --ignore-scripts
  echo "$stamp" >node_modules/.stamp
}

is_debian_root() {
  [ "$(id -u)" = 0 ] && grep -qsx 'ID=debian' /etc/os-release
}

from_debian() {
  apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "$@" fonts-noto-cjk
}

# The tests prefer the headless shell, which is quicker. The benchmark uses the browser that readers have.
setup_chromium() {
  if command -v chromium-headless-shell >/dev/null; then return; fi
  if is_debian_root; then
    get "Debian's Chromium" from_debian chromium-headless-shell chromium
    return
  fi
  for name in chromium chromium-browser google-chrome; do
    if command -v "$name" >/dev/null; then return; fi
  done
  get "Playwright's Chromium" playwright install chromium
}

# go_without WHAT CHECKS ADVICE: a developer may lack a tool, but CI may not.
go_without() {
  [ -z "${CI:-}" ] || fail "cannot get $1, which CI must have: $3"
  echo "Cannot get $1, so $2 are skipped: $3." >&2
}

setup_webkit() {
  if command -v WebKitWebDriver >/dev/null && command -v Xvfb >/dev/null; then return; fi
  if is_debian_root; then
    echo "Getting Debian's WebKit..." >&2
    if from_debian webkit2gtk-driver xvfb >"$log" 2>&1; then return; fi
  fi
  go_without WebKit "its tests" "on Debian or Ubuntu, install webkit2gtk-driver and xvfb"
}

# from_conda_forge PACKAGE FOLDER
from_conda_forge() {
  python - "$@" <<'PYTHON'
import asyncio, rattler, sys
records = asyncio.run(rattler.solve(["conda-forge"], [sys.argv[1]], virtual_packages=rattler.VirtualPackage.detect()))
asyncio.run(rattler.install(records, sys.argv[2], show_progress=False))
PYTHON
}

# Its makers publish it on neither PyPI nor npm, and Debian 12 lacks it.
setup_actionlint() {
  local version=1.7.12
  local folder=$PWD/.cache/actionlint-$version
  PATH="$folder/bin:$PATH"
  if command -v actionlint >/dev/null; then return; fi
  echo "Getting conda-forge's actionlint..." >&2
  if from_conda_forge "actionlint==$version" "$folder" >"$log" 2>&1; then return; fi
  go_without actionlint "the checks of the workflows" "see $log, or install it yourself"
}

failed=.cache/failed

# Goes on after a failure, so that one run shows them all.
check() {
  echo "== $*"
  "$@" </dev/null || printf '[%s] ' "$*" >>"$failed"
}

check_all() {
  : >"$failed"
  # The tests start at once. What they print waits in the pipe until the other checks have had their say.
  check pytest -q -n auto 2>&1 | {
    check ruff check
    check ruff format --check
    check biome ci --error-on-warnings
    check mypy --strict
    check tsc
    check node --test --test-reporter=dot tests/js/*.test.mjs
    check lint-imports
    if command -v actionlint >/dev/null; then check actionlint .github/workflows/*.yml; fi
    check pytest -q --nbval --nbval-current-env notebooks
    cat
  }
  [ ! -s "$failed" ] || fail "failed: $(cat "$failed")"
  echo "All checks passed."
}

command=${1:-build}
[ $# = 0 ] || shift
case $command in
  build | serve | test | bench) need_node ;;
  lab | notebooks) ;;
  -h | --help | help) usage && exit ;;
  *) usage >&2 && exit 2 ;;
esac

mkdir -p .cache
setup_python
export PATH="$PWD/.venv/bin:$PWD/node_modules/.bin:$PATH"
case $command in
  build | serve) exec rules-py "$command" site "$@" ;;
  notebooks) exec python -m rules_py.site.build.notebooks "$@" ;;
  lab) exec jupyter lab --notebook-dir=. --LabApp.default_url=/lab/tree/notebooks "$@" ;;
esac

setup_node
setup_chromium
if [ "$command" = bench ]; then
  exec python -m benchmarks "$@"
fi
setup_webkit
setup_actionlint
if [ $# -gt 0 ]; then
  exec pytest "$@"
fi
check_all
