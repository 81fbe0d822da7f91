# Priorities run the stages one after another, so that short jobs come last and no core waits for a long one.


rule extract:
    """Words with their boxes, and image boxes, once per page."""
    input:
        assay.inputs("extract"),
    output:
        assay.outputs("extract"),
    priority: 4
    run:
        assay.run("extract", wildcards, threads)


rule score_noise:
    """Noise, confidence and the estimated share of wrong words."""
    input:
        assay.inputs("score_noise"),
    output:
        assay.outputs("score_noise"),
    priority: 3
    run:
        assay.run("score_noise", wildcards, threads)


rule recover:
    """Read damaged and unread pages again, and keep the best reading."""
    input:
        assay.inputs("recover"),
    output:
        assay.outputs("recover"),
    priority: 2
    run:
        assay.run("recover", wildcards, threads)


rule mark_pages:
    """The served text, with a marker for every page."""
    input:
        assay.inputs("mark_pages"),
    output:
        assay.outputs("mark_pages"),
    priority: 1
    run:
        assay.run("mark_pages", wildcards, threads)


rule check_page_counts:
    """Our page count against pdfinfo, and the markers against both."""
    input:
        assay.inputs("check_page_counts"),
    output:
        assay.outputs("check_page_counts"),
    run:
        assay.run("check_page_counts", wildcards, threads)


rule line_lengths:
    """Histograms of line lengths."""
    input:
        assay.inputs("line_lengths"),
    output:
        assay.outputs("line_lengths"),
    run:
        assay.run("line_lengths", wildcards, threads)


rule count_traps:
    """What would trip a quote: hyphens, ligatures, sentences that cross pages."""
    input:
        assay.inputs("count_traps"),
    output:
        assay.outputs("count_traps"),
    run:
        assay.run("count_traps", wildcards, threads)
