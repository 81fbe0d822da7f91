"""The manual's links lead somewhere, and its Python examples run on the sample."""

import re

import pytest
from runs import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("config/*.md")])
EXAMPLE = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)


def sections(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for file, section in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not section or section in sections(target), f"{file}#{section}"


def test_python_examples_run_on_the_sample(sample, tmp_path, monkeypatch, capsys):
    for folder in (sample.data, sample.results):
        (tmp_path / folder.name).symlink_to(folder)
    monkeypatch.chdir(tmp_path)
    for page in PAGES:
        names = {}
        for example in EXAMPLE.findall(page.read_text("utf-8")):
            if not re.match("from (langchain|llama_index)", example):  # neither is a dependency
                exec(example, names)
    printed = capsys.readouterr().out
    assert "verified 1 None" in printed and "2.13" in printed
