report: "../report/workflow.rst"


rule publish:
    """The corpus-wide tables, the summary, and the record of what made them."""
    input:
        expand(rules.extract.output, shard=SHARDS),
        expand(rules.mark_pages.output, shard=SHARDS),
        expand(rules.write_markdown.output, shard=SHARDS),
        expand(rules.check_page_counts.output, shard=SHARDS),
        expand(rules.line_lengths.output, shard=SHARDS),
        expand(rules.count_traps.output, shard=SHARDS),
        expand(rules.audit_markdown.output, shard=SHARDS),
        rules.verify_anchors.output,
        rules.rank_converters.output,
        stamp=assay.stamp("publish"),
    output:
        parquet=expand(RESULTS / "tables/{name}.parquet", name=PUBLISHED),
        csv=[
            report(
                RESULTS / f"tables/{name}.csv",
                caption="../report/table.rst",
                category="Tables",
                labels={"Content": table.title},
            )
            for name, table in PUBLISHED.items()
        ],
        summary=RESULTS / "summary.json",
        provenance=RESULTS / "run.json",
    log:
        RESULTS / "logs/publish/all.log",
    threads: assay.all_cores
    params:
        settings=assay.settings_of("publish"),
    run:
        assay.run("publish", wildcards, output, log, threads)


rule write_chunks:
    """The chunks as JSON lines, for a loader."""
    input:
        rules.publish.output,
        stamp=assay.stamp("write_chunks"),
    output:
        RESULTS / "chunks.jsonl",
    log:
        RESULTS / "logs/write_chunks/all.log",
    threads: assay.one_core
    run:
        assay.run("write_chunks", wildcards, output, log, threads)


rule write_index:
    """INDEX.md beside the served text."""
    input:
        rules.publish.output,
        stamp=assay.stamp("write_index"),
    output:
        RESULTS / "text/INDEX.md",
    log:
        RESULTS / "logs/write_index/all.log",
    threads: assay.one_core
    run:
        assay.run("write_index", wildcards, output, log, threads)


rule render_report:
    """The HTML report."""
    input:
        expand(rules.extract.output, shard=SHARDS),
        expand(rules.mark_pages.output, shard=SHARDS),
        rules.publish.output,
        stamp=assay.stamp("render_report"),
    output:
        report(
            RESULTS / "report/index.html",
            caption="../report/index.rst",
            category="Quality report",
            labels={"Report": "Which reports can be used"},
        ),
    log:
        RESULTS / "logs/render_report/all.log",
    threads: assay.all_cores
    params:
        settings=assay.settings_of("render_report"),
    run:
        assay.run("render_report", wildcards, output, log, threads)
