import ast
import io
import tokenize

import pytest

from pdfassay.runtime.code import PACKAGE, bare_code, code_hash, library_versions


def test_a_stage_rests_on_the_libraries_that_it_uses_however_indirectly():
    scoring, extraction = (library_versions(f"pdfassay.{name}.stage") for name in ("quality", "extract"))
    assert {"wordfreq", "pyspellchecker"} <= scoring.keys()
    assert "pymupdf" in extraction.keys() - scoring.keys()
    assert "not installed" not in (scoring | extraction).values()


BLOCKS = (ast.Module, ast.ClassDef, ast.FunctionDef)
LAYOUT = {tokenize.COMMENT, tokenize.NL, tokenize.NEWLINE, tokenize.INDENT, tokenize.DEDENT, tokenize.ENDMARKER}


def tokens(source, skipped=()):
    """Each with its column, which holds the indentation."""
    found = tokenize.tokenize(io.BytesIO(source).readline)
    return [(one.string, one.start[1]) for one in found if one.type not in LAYOUT and one.start not in skipped]


def test_only_comments_and_docstrings_are_left_out_of_a_hash():
    for path in PACKAGE.rglob("*.py"):
        source = path.read_bytes()
        blocks = (node for node in ast.walk(ast.parse(source)) if isinstance(node, BLOCKS))
        docstrings = {(node.body[0].lineno, node.body[0].col_offset) for node in blocks if ast.get_docstring(node)}
        assert tokens(bare_code(source)) == tokens(source, docstrings), path


def test_an_edit_to_a_comment_or_docstring_changes_no_hash():
    plain = b'def f(x):\n    return {"#": \'"\'}[x]\n'
    worded = b'"""It\'s."""\n\n# "\ndef f(x):  # x\n    """A.\n\n    B."""\n    return {"#": \'"\'}[x]  # y\n'
    assert bare_code(worded) == bare_code(plain)
    assert bare_code(plain.replace(b"#", b"# ")) != bare_code(plain)


def test_a_misnamed_module_has_no_hash():
    with pytest.raises(ModuleNotFoundError):
        code_hash("pdfassay.quality.renamed")
