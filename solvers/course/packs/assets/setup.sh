#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image. It installs the wheel beside it.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
[ -d "$here/source" ] && source=$here/source || source=$here

if ! python3 -m pip --version >/dev/null 2>&1; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y python3 python3-pip
fi
if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 10))'; then
    echo "puzzlingo needs Python 3.10 or later: choose Ubuntu 22.04 or later as the base image." >&2
    exit 1
fi

python3 -m pip install --upgrade --target "$source/packages" "$source"/puzzlingo-*.whl
