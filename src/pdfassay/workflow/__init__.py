"""What connects the stages to Snakemake: their list, their stamps, and the start and end of a run."""
