"""One shipped model a module. Each has `fit(bench) -> Fitted`, and the command finds it by its name."""
