#!/usr/bin/env bash
# Pin every Python dependency in requirements.txt. Needs uv.
set -euo pipefail
cd "$(dirname "$0")/.."
# PyMuPDF 2 works too, but brings 200 MB of models that pdfassay does not use.
echo 'pymupdf<2' | uv pip compile pyproject.toml --extra dev --extra fast --constraints - --universal \
    --python-version 3.11 --no-annotate --custom-compile-command scripts/lock.sh --output-file requirements.txt --quiet
