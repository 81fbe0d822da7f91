"""How far the text of a page can be trusted."""
