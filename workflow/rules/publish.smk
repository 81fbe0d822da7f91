import logging
from pathlib import Path


report: "../report/workflow.rst"


# What `snakemake --report` takes in.
REPORTED_TABLES = {
    "documents.csv": "Quality of each report",
    "pages.csv": "Scores of each page",
    "anchors.csv": "Verdict on each anchor",
    "figures.csv": "Numbers in the anchors",
    "audit_pages.csv": "Audit of each converted page",
    "converters.csv": "Ranking of converters",
}

# The profile drops Snakemake's job records on purpose, and --report would warn of that once for every file.
logging.getLogger("snakemake.logging").addFilter(
    lambda record: not str(record.msg).startswith("Missing metadata for file")
)


rule publish:
    """The corpus-wide tables."""
    input:
        assay.inputs("publish"),
    output:
        [
            (
                report(
                    path,
                    "../report/table.rst",
                    "Tables",
                    labels={"Content": REPORTED_TABLES[Path(path).name]},
                )
                if Path(path).name in REPORTED_TABLES
                else path
            )
            for path in assay.outputs("publish")
        ],
    run:
        assay.run("publish", wildcards, threads)


rule write_index:
    """INDEX.md beside the served text."""
    input:
        assay.inputs("write_index"),
    output:
        assay.outputs("write_index"),
    run:
        assay.run("write_index", wildcards, threads)


rule render_report:
    """The HTML report."""
    input:
        assay.inputs("render_report"),
    output:
        report(
            assay.outputs("render_report")[0],
            caption="../report/index.rst",
            category="Quality report",
            labels={"Report": "Which reports can be used"},
        ),
    run:
        assay.run("render_report", wildcards, threads)
