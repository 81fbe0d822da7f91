"""Page-marked text from PDF reports, with a verdict on what can be trusted."""
