# Source this in bash or zsh: it installs what is missing and puts the environment on the PATH.
# shellcheck shell=bash
pdfassay_root="$(cd "$(dirname "${BASH_SOURCE[0]:-$0}")/.." && pwd)" &&
    bash "$pdfassay_root/scripts/install.sh" &&
    export PATH="$pdfassay_root/.venv/bin:$PATH" &&
    unset pdfassay_root &&
    hash -r
