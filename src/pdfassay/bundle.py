"""Where the workflow and its profiles are, in a wheel or in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent.parent


def snakefile() -> str:
    """The workflow, for Snakemake's `module` and `include`."""
    return str(_ROOT / "workflow" / "Snakefile")


def profile(name: str) -> Path:
    return _ROOT / "profiles" / name
