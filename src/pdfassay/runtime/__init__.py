"""What every stage runs on: the corpus, workers, the cache, Parquet files and the results folder."""
