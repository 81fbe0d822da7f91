from pdfassay.pipeline.code import library_versions


def test_a_stage_rests_on_the_libraries_that_it_uses_however_indirectly():
    scoring, extraction = (library_versions(f"pdfassay.stages.{name}") for name in ("score_noise", "extraction"))
    assert {"wordfreq", "pyspellchecker"} <= scoring.keys() - extraction.keys()
    assert "pymupdf" in extraction.keys() - scoring.keys()
    assert "not installed" not in (scoring | extraction).values()
