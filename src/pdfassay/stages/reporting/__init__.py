"""The sources and images of rule render_report."""
