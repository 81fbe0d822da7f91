"""Reading what converters write: page marks, JSON layouts, Markdown, HTML and LaTeX."""
