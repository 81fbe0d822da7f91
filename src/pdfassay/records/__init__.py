"""Typed records that pass between stages. Each becomes a Parquet row as it is declared."""
