# Sourced by the scripts beside it. `use_venv EXTRAS` makes .venv/ and installs what is missing.
cd "$(dirname "$0")/.."

use_venv() {
  python=${PYTHON:-python3}
  if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 15))'; then
    echo "coursebook needs Python 3.15 or later. Set PYTHON to one." >&2
    exit 1
  fi
  .venv/bin/python -c 'import pip, sys; sys.exit(sys.version_info < (3, 15))' 2>/dev/null ||
    "$python" -m venv --clear .venv
  PATH=$PWD/.venv/bin:$PATH
  # The versions that `coursebook new` pins are the ones under test.
  constraints=build_tools/coursebook/cli/starter/constraints.txt.in
  if ! cat pyproject.toml $constraints | cmp -s - ".venv/installed-$1"; then
    echo "Installing into .venv/. The first time takes a minute or two."
    pip install --quiet --disable-pip-version-check --constraint $constraints --editable ".[$1]"
    cat pyproject.toml $constraints >".venv/installed-$1"
  fi
}
