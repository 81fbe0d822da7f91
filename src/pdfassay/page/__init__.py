"""The page model: blocks, rows, cells and words, with their boxes and verdicts."""
