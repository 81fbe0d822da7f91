"""The version of the stored tables. It rises when a column is removed or changes its meaning."""

FORMAT_VERSION = 1
