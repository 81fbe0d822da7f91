"""The files and tasks of rule verify_anchors."""
