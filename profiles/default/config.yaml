# Rules run as threads and hand their work to one pool of processes. A process per job would cost more than the job.
force-use-threads: true
scheduler: greedy
# Each job's stamp covers its input files, so Snakemake need not checksum them.
max-checksum-file-size: 0
# The results folder has its own lock, which no kill leaves behind.
nolock: true
rerun-incomplete: true
keep-going: true
quiet: [rules, host, reason]
