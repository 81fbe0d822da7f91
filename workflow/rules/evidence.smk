rule verify_anchors:
    """A verdict on every anchor and on each figure in it."""
    input:
        expand(rules.extract.output, shard=SHARDS),
        expand(rules.mark_pages.output, shard=SHARDS),
        stamp=assay.stamp("verify_anchors"),
    output:
        anchors=RESULTS / "stages/verify_anchors/anchors/all.parquet",
        figures=RESULTS / "stages/verify_anchors/figures/all.parquet",
    log:
        RESULTS / "logs/verify_anchors/all.log",
    threads: assay.all_cores
    params:
        settings=assay.settings_of("verify_anchors"),
    run:
        assay.run("verify_anchors", wildcards, output, log, threads)


rule audit_markdown:
    """What each conversion invented, lost or changed."""
    input:
        rules.extract.output,
        rules.mark_pages.output,
        stamp=assay.stamp("audit_markdown"),
    output:
        audit_pages=RESULTS / "stages/audit_markdown/audit_pages/{shard}.parquet",
        audit_findings=RESULTS / "stages/audit_markdown/audit_findings/{shard}.parquet",
    log:
        RESULTS / "logs/audit_markdown/{shard}.log",
    threads: assay.all_cores
    params:
        settings=assay.settings_of("audit_markdown"),
    run:
        assay.run("audit_markdown", wildcards, output, log, threads)


rule rank_converters:
    """Audit totals by report and by converter."""
    input:
        expand(rules.audit_markdown.output, shard=SHARDS),
        stamp=assay.stamp("rank_converters"),
    output:
        audit_documents=RESULTS / "stages/rank_converters/audit_documents/all.parquet",
        converters=RESULTS / "stages/rank_converters/converters/all.parquet",
    log:
        RESULTS / "logs/rank_converters/all.log",
    threads: assay.one_core
    params:
        settings=assay.settings_of("rank_converters"),
    run:
        assay.run("rank_converters", wildcards, output, log, threads)
