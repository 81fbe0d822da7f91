"""Reading pages and crops afresh, for rule recover and for the checks of anchors and conversions."""
