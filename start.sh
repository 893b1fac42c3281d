#!/bin/sh
# Runs Spielleiter from this checkout, and sets up .venv first where that is needed.
#   ./start.sh ARGS          the same as `spielleiter ARGS`
#   ./start.sh test [ARGS]   the tests; ARGS go to pytest
#   ./start.sh lint          ruff, mypy and import-linter
set -eu

script=$0
while [ -L "$script" ]; do
    target=$(readlink "$script")
    case $target in /*) script=$target ;; *) script=$(dirname "$script")/$target ;; esac
done
root=$(CDPATH='' cd -- "$(dirname -- "$script")" && pwd -P)
python=$root/.venv/bin/python

case ${1-} in test | lint) part=$1 ;; *) part=base ;; esac

# Hands every usable Python to set_up.py, which takes the first that has wheels.
set_up() {
    if [ -n "${PYTHON-}" ]; then
        set -- "$PYTHON"
    else
        set -- python3 python3.15 python3.14 python3.13 python3.12 python3.11 python
    fi
    for candidate; do
        shift
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            set -- "$@" "$candidate"
        fi
    done
    if [ $# -eq 0 ]; then
        echo "Spielleiter needs Python 3.11 or newer${PYTHON:+, which PYTHON=$PYTHON is not}." \
            "Install it, or name it: PYTHON=/path/to/python $0" >&2
        exit 1
    fi
    "$1" -I "$root/scripts/set_up.py" "$part" "$stamp" "$@" </dev/null >&2
}

# The path is part of the stamp because an environment does not survive a move.
stamp="$(cat "$root/pyproject.toml" "$root/constraints.txt" | cksum) $root"
if [ ! -x "$python" ] || [ "$(cat "$root/.venv/ready-$part" 2>/dev/null)" != "$stamp" ]; then
    set_up
fi

case $part in
test)
    shift
    cd "$root"
    [ $# -gt 0 ] || set -- --numprocesses auto --dist loadfile
    exec "$python" -m pytest "$@"
    ;;
lint)
    cd "$root"
    "$python" -m ruff check .
    "$python" -m ruff format --check .
    "$python" -m mypy --strict src
    exec .venv/bin/lint-imports
    ;;
*) SPIELLEITER_PROGRAM=$0 exec "$python" -P -m spielleiter "$@" ;;
esac
