#!/usr/bin/env bash
# Build .venv with everything pdfassay needs. Does nothing when it is up to date.
set -euo pipefail
cd "$(dirname "$0")/.."
prefix="$PWD/.venv"
wanted="$PWD $(cat environment.yml requirements.txt pyproject.toml scripts/install.sh | cksum)"
[ "$(cat "$prefix/.installed" 2>/dev/null)" = "$wanted" ] && exit 0

have() { command -v "$1" >/dev/null; }

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

install_programs() {
    if have apt-get; then
        as_root apt-get update -qq
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq poppler-utils tesseract-ocr python3-venv
    elif have dnf; then
        as_root dnf install -y poppler-utils tesseract tesseract-osd
    elif have brew; then
        brew install poppler tesseract
    else
        echo "Install poppler and Tesseract, or micromamba, and run this again." >&2
        exit 1
    fi
}

find_python() {
    for python in python3 python3.13 python3.12 python3.11; do
        if have "$python" && "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
            echo "$python"
            return
        fi
    done
    echo "pdfassay needs Python 3.11 or later. Install it, or micromamba, and run this again." >&2
    exit 1
}

# An environment that this script did not make is somebody's own.
if [ -e "$prefix" ] && [ ! -e "$prefix/.installed" ]; then
    echo "$prefix was not made by this script. Remove it, or install into it with: pip install -e '.[dev]'" >&2
    exit 1
fi
rm -rf "$prefix"
trap 'mkdir -p "$prefix" && touch "$prefix/.installed"' EXIT

if have micromamba; then
    micromamba create --yes --quiet --prefix "$prefix" --file environment.yml
elif have mamba || have conda; then
    "$(command -v mamba || command -v conda)" env create --yes --quiet --prefix "$prefix" --file environment.yml
else
    python="$(find_python)"
    { have pdfinfo && have pdftotext && have tesseract && "$python" -c 'import ensurepip'; } || install_programs
    "$python" -m venv "$prefix"
    "$prefix/bin/python" -m pip install --quiet --requirement requirements.txt --editable .
fi
"$prefix/bin/python" -m compileall -q src
echo "$wanted" >"$prefix/.installed"
