# Where jobs wait for cores, priorities run the stages one after another, so that short jobs come last.


rule extract:
    """Words with their boxes, and image boxes, once per page."""
    input:
        stamp=assay.stamp("extract"),
    output:
        documents=RESULTS / "stages/extract/documents/{shard}.parquet",
        pages=RESULTS / "stages/extract/pages/{shard}.parquet",
    log:
        RESULTS / "logs/extract/{shard}.log",
    priority: 4
    threads: assay.all_cores
    params:
        settings=assay.settings_of("extract"),
    run:
        assay.run("extract", wildcards, output, log, threads)


rule score_noise:
    """Noise, confidence and the estimated share of wrong words."""
    input:
        rules.extract.output,
        stamp=assay.stamp("score_noise"),
    output:
        scores=RESULTS / "stages/score_noise/scores/{shard}.parquet",
    log:
        RESULTS / "logs/score_noise/{shard}.log",
    priority: 3
    threads: assay.one_core
    params:
        settings=assay.settings_of("score_noise"),
    run:
        assay.run("score_noise", wildcards, output, log, threads)


rule recover:
    """Read damaged and unread pages again, and keep the best reading."""
    input:
        rules.extract.output,
        rules.score_noise.output,
        stamp=assay.stamp("recover"),
    output:
        recoveries=RESULTS / "stages/recover/recoveries/{shard}.parquet",
    log:
        RESULTS / "logs/recover/{shard}.log",
    priority: 2
    threads: assay.all_cores
    params:
        settings=assay.settings_of("recover"),
    run:
        assay.run("recover", wildcards, output, log, threads)


rule mark_pages:
    """The best reading of every page, as rows and as text/<document>.txt."""
    input:
        rules.extract.output,
        rules.score_noise.output,
        rules.recover.output,
        stamp=assay.stamp("mark_pages"),
    output:
        pages=RESULTS / "stages/mark_pages/pages/{shard}.parquet",
        cells=RESULTS / "stages/mark_pages/cells/{shard}.parquet",
        page_rows=RESULTS / "stages/mark_pages/page_rows/{shard}.parquet",
        damage=RESULTS / "stages/mark_pages/damage/{shard}.parquet",
        reviews=RESULTS / "stages/mark_pages/reviews/{shard}.parquet",
        corrections=RESULTS / "stages/mark_pages/corrections/{shard}.parquet",
        documents=RESULTS / "stages/mark_pages/documents/{shard}.parquet",
    log:
        RESULTS / "logs/mark_pages/{shard}.log",
    priority: 1
    threads: assay.one_core
    params:
        settings=assay.settings_of("mark_pages"),
    run:
        assay.run("mark_pages", wildcards, output, log, threads)


rule write_markdown:
    """Each document as markdown/<document>.md, with its blocks and its chunks."""
    input:
        rules.mark_pages.output,
        stamp=assay.stamp("write_markdown"),
    output:
        blocks=RESULTS / "stages/write_markdown/blocks/{shard}.parquet",
        chunks=RESULTS / "stages/write_markdown/chunks/{shard}.parquet",
    log:
        RESULTS / "logs/write_markdown/{shard}.log",
    threads: assay.one_core
    params:
        settings=assay.settings_of("write_markdown"),
    run:
        assay.run("write_markdown", wildcards, output, log, threads)


rule check_page_counts:
    """Our page count against pdfinfo, and the markers against both."""
    input:
        rules.extract.output,
        rules.mark_pages.output,
        stamp=assay.stamp("check_page_counts"),
    output:
        counts=RESULTS / "stages/check_page_counts/counts/{shard}.parquet",
    log:
        RESULTS / "logs/check_page_counts/{shard}.log",
    threads: assay.one_core
    params:
        settings=assay.settings_of("check_page_counts"),
    run:
        assay.run("check_page_counts", wildcards, output, log, threads)


rule line_lengths:
    """Histograms of line lengths."""
    input:
        rules.mark_pages.output,
        stamp=assay.stamp("line_lengths"),
    output:
        line_lengths=RESULTS / "stages/line_lengths/line_lengths/{shard}.parquet",
        peaks=RESULTS / "stages/line_lengths/peaks/{shard}.parquet",
    log:
        RESULTS / "logs/line_lengths/{shard}.log",
    threads: assay.one_core
    run:
        assay.run("line_lengths", wildcards, output, log, threads)


rule count_traps:
    """What would trip a quote: hyphens, ligatures, sentences that cross pages."""
    input:
        rules.extract.output,
        rules.mark_pages.output,
        stamp=assay.stamp("count_traps"),
    output:
        traps=RESULTS / "stages/count_traps/traps/{shard}.parquet",
    log:
        RESULTS / "logs/count_traps/{shard}.log",
    threads: assay.one_core
    run:
        assay.run("count_traps", wildcards, output, log, threads)
