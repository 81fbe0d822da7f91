configfile: "config/config.yaml"


include: "workflow/Snakefile"


# An included file's default target does not carry over.
workflow.default_target = "all"
