"""The structure of the served pages, written as Markdown and cut into chunks."""
