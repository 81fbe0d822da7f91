"""One table of the docs a module. Each has `measure(bench) -> Table`, and the command finds it by its name."""
