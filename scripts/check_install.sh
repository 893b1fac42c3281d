#!/usr/bin/env bash
# Installs the committed tree as a wheel and from a git URL, and uses each read-only and as a user who is not root.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
python=$root/.venv/bin/python
scratch=$(mktemp -d)
trap 'chmod -R u+w "$scratch"; rm -rf "$scratch"' EXIT
chmod 755 "$scratch"
export PIP_QUIET=2 PIP_DISABLE_PIP_VERSION_CHECK=1

# The other user must be able to reach the interpreter, and one in root's home is out of reach.
as_user=()
if [ "$(id -u)" = 0 ]; then
    as_user=(setpriv --reuid nobody --regid nogroup --clear-groups)
    "${as_user[@]}" env "$python" -c '' 2>/dev/null || python=/usr/bin/python3
fi

git clone --quiet "$root" "$scratch/clone"
"$root/.venv/bin/python" -m pip wheel --no-deps --wheel-dir "$scratch" "$scratch/clone"
for source in "$scratch"/*.whl "git+file://$scratch/clone"; do
    echo "Installing $source"
    place=$(mktemp -d -p "$scratch")
    chmod 755 "$place"
    "$python" -m venv --without-pip "$place/environment"
    "$root/.venv/bin/python" -m pip --python "$place/environment/bin/python" install --constraint "$root/constraints.txt" "$source"
    chmod -R a+rX,a-w "$place/environment"
    install -d -m 777 "$place/home"
    cp -r "$root/scripts/try_installation.py" "$root/examples" "$place"
    chmod -R a+rX "$place"
    (cd "$place/home" && "${as_user[@]}" env -i HOME="$PWD" PATH="$place/environment/bin:/usr/bin:/bin" \
        python "$place/try_installation.py" "$place/examples")
done
