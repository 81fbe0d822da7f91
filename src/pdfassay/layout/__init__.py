"""From word boxes to text in reading order, and what a page's lines say of its structure."""
