"""What code a module rests on, so that editing it or upgrading a library makes the right work stale."""

import hashlib
import re
from functools import cache
from importlib import metadata
from pathlib import Path

PACKAGE = Path(__file__).parent.parent
IMPORT = re.compile(rb"^ *(?:from ([\w.]+) import (\([^)]*\)|.*)|import ([\w.]+))", re.MULTILINE)
# The libraries that can change a result, by the module through which they are used.
LIBRARIES = {
    "markdown_it": ["markdown-it-py"],
    "numpy": ["numpy"],
    "pdfassay.text.lexicon": ["pyspellchecker", "wordfreq"],  # It reads their data files.
    "PIL": ["pillow"],
    "pymupdf": ["pymupdf"],
    "pytesseract": ["pytesseract"],
    "python_calamine": ["python-calamine"],
    "rapidfuzz": ["rapidfuzz"],
    "regex": ["regex"],
    "yaml": ["pyyaml"],
}


@cache
def code_hash(module: str) -> str:
    """A digest of the module, all of ours that it imports, the data files beside them, and its libraries' versions."""
    if _source_file(module) is None:
        raise ModuleNotFoundError(f"{module} has no source to hash.")
    files = {path for name in _imported(module) if (path := _source_file(name))}
    files.update(*(_data_files(folder) for folder in {path.parent for path in files} - {PACKAGE}))
    parts = [*(_file_hash(path) for path in sorted(files)), *library_versions(module).values()]
    return hashlib.sha256(" ".join(parts).encode()).hexdigest()[:20]


def library_versions(module: str) -> dict[str, str]:
    used = _imported(module) | {name.partition(".")[0] for name in _imported(module)}
    return {name: package_version(name) for through, names in LIBRARIES.items() if through in used for name in names}


@cache
def package_version(name: str) -> str:
    try:
        return metadata.version(name)
    except metadata.PackageNotFoundError:
        return "not installed"


@cache
def _imported(module: str) -> frozenset[str]:
    found, waiting = {module}, [module]
    while waiting:
        new = _direct_imports(waiting.pop()) - found
        found |= new
        waiting += new
    return frozenset(found)


@cache
def _direct_imports(module: str) -> frozenset[str]:
    path = _source_file(module)
    names = set()
    for package, members, plain in IMPORT.findall(path.read_bytes()) if path else ():
        name = (package or plain).decode()
        names.add(name)
        if (source := _source_file(name)) and source.name == "__init__.py":
            names.update(f"{name}.{member}" for member in re.findall(r"\w+", members.decode()))
    return frozenset(names)


@cache
def _source_file(module: str) -> Path | None:
    top, *parts = module.split(".")
    # The package's own __init__ only gathers the public names.
    if top != "pdfassay" or not parts:
        return None
    base = PACKAGE.joinpath(*parts)
    return next((path for path in (base.with_suffix(".py"), base / "__init__.py") if path.is_file()), None)


@cache
def _data_files(folder: Path) -> frozenset[Path]:
    found: set[Path] = set()
    for path in folder.iterdir():
        if path.suffix == ".py" or path.name.startswith((".", "__")) or (path / "__init__.py").exists():
            continue
        found |= _data_files(path) if path.is_dir() else {path}
    return frozenset(found)


@cache
def _file_hash(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
