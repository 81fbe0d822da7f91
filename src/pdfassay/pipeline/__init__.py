"""What the rules need before a stage runs: the corpus, the stamps and the jobs."""
