configfile: "config/config.yaml"


include: "workflow/Snakefile"
