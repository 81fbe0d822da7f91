rule publish:
    """The corpus-wide tables."""
    input:
        assay.inputs("publish"),
    output:
        assay.outputs("publish"),
    run:
        assay.run("publish", wildcards, workflow.cores)


rule write_index:
    """INDEX.md beside the served text."""
    input:
        assay.inputs("write_index"),
    output:
        assay.outputs("write_index"),
    run:
        assay.run("write_index", wildcards, workflow.cores)


rule render_report:
    """The HTML report."""
    input:
        assay.inputs("render_report"),
    output:
        assay.outputs("render_report"),
    run:
        assay.run("render_report", wildcards, workflow.cores)
