"""Parquet, the cache and users' sheets."""
