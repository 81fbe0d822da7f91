"""What code a module rests on, so that editing it or upgrading a library makes the right work stale."""

import hashlib
import re
from functools import cache
from importlib import metadata
from pathlib import Path

PACKAGE = Path(__file__).parent.parent
IMPORT = re.compile(rb"^ *(?:from ([\w.]+) import (\([^)]*\)|.*)|import ([\w.]+))", re.MULTILINE)
# A string in the kind of quotes that Q stands for, with its escapes.
QUOTED = rb"Q{3}[^Q\\]*(?:(?:\\.|Q(?!QQ))[^Q\\]*)*Q{3}|Q[^Q\\]*(?:\\.[^Q\\]*)*Q"
# Python's own tokeniser would add a third of a second to every start. A test holds this pattern against the parser.
STRING_OR_COMMENT = re.compile(
    rb"(%b|%b|#[^\n]*)" % (QUOTED.replace(b"Q", b'"'), QUOTED.replace(b"Q", b"'")), re.DOTALL
)
BLANK_ENDS = re.compile(rb"\s*\n")
# The libraries that can change a result, by the module through which they are used.
LIBRARIES = {
    "cv2": ["opencv-python-headless"],
    "numpy": ["numpy"],
    "onnxruntime": ["onnxruntime"],
    "pdfassay.text.lexicon": ["pyspellchecker", "wordfreq"],  # It reads their data files.
    "PIL": ["pillow"],
    "pymupdf": ["pymupdf"],
    "pytesseract": ["pytesseract"],
    "python_calamine": ["python-calamine"],
    "rapidfuzz": ["rapidfuzz"],
    "rapidocr": ["rapidocr"],
    "regex": ["regex"],
    "yaml": ["pyyaml"],
}


@cache
def code_hash(module: str) -> str:
    """A digest of the module, all of ours that it imports, the data files beside them, and its libraries' versions.

    Comments, docstrings and blank lines do not count.
    """
    if _source_file(module) is None:
        raise ModuleNotFoundError(f"{module} has no source to hash.")
    files = {path for name in _imported(module) if (path := _source_file(name))}
    files.update(*(_data_files(folder) for folder in {path.parent for path in files} - {PACKAGE}))
    parts = [*(_file_hash(path) for path in sorted(files)), *library_versions(module).values()]
    return hashlib.sha256(" ".join(parts).encode()).hexdigest()[:20]


def bare_code(source: bytes) -> bytes:
    """Python source without comments, docstrings and blank lines."""
    pieces = STRING_OR_COMMENT.split(source)
    kept: list[bytes] = []
    code = pieces[0]
    for literal, after in zip(pieces[1::2], pieces[2::2], strict=True):
        # A docstring has its lines to itself, at the top of the file or of a block.
        opens_block = code.rstrip(b" ").endswith(b"\n") and code.rstrip().endswith(b":")
        is_docstring = (
            literal.startswith(b'"""') and after.startswith(b"\n") and (opens_block or not (kept or code.strip()))
        )
        if literal.startswith(b"#") or is_docstring:
            code += after
        else:
            kept += [BLANK_ENDS.sub(b"\n", code), literal]
            code = after
    return b"".join([*kept, BLANK_ENDS.sub(b"\n", code)]).strip()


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
    for package, members, plain in IMPORT.findall(_content(path)) if path else ():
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
def _content(path: Path) -> bytes:
    return bare_code(path.read_bytes()) if path.suffix == ".py" else path.read_bytes()


@cache
def _file_hash(path: Path) -> str:
    return hashlib.sha256(_content(path)).hexdigest()
