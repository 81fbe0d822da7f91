import pytest

from pdfassay.runtime.code import code_hash, library_versions


def test_a_stage_rests_on_the_libraries_that_it_uses_however_indirectly():
    scoring, extraction = (library_versions(f"pdfassay.{name}.stage") for name in ("quality", "extract"))
    assert {"wordfreq", "pyspellchecker"} <= scoring.keys()
    assert "pymupdf" in extraction.keys() - scoring.keys()
    assert "not installed" not in (scoring | extraction).values()


def test_a_misnamed_module_has_no_hash():
    with pytest.raises(ModuleNotFoundError):
        code_hash("pdfassay.quality.renamed")
