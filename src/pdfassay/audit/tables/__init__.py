"""Whether each value of a converted table keeps its row and its headings.

The conversion's own grid is held against the print: cells that share a column must stand above each other, and cells
that share a row beside each other. That needs no table to have been found on the page.
"""
