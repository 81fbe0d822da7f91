"""The HTML report and the index of the served text."""
