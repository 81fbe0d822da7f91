"""Orchestration: the list of stages, which of their jobs are stale, and the start and end of a run."""
