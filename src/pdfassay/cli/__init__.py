"""The command line: thin over the API, and importing it only once a command runs."""
