rule verify_anchors:
    """A verdict on every anchor and on each figure in it."""
    input:
        assay.inputs("verify_anchors"),
    output:
        assay.outputs("verify_anchors"),
    run:
        assay.run("verify_anchors", wildcards, threads)


rule audit_markdown:
    """What each conversion invented, lost or changed."""
    input:
        assay.inputs("audit_markdown"),
    output:
        assay.outputs("audit_markdown"),
    run:
        assay.run("audit_markdown", wildcards, threads)


rule rank_converters:
    """Audit totals by report and by converter."""
    input:
        assay.inputs("rank_converters"),
    output:
        assay.outputs("rank_converters"),
    run:
        assay.run("rank_converters", wildcards, threads)
