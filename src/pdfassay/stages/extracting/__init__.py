"""The tasks of rule extract."""
