# Rules run as threads and hand their work to one pool of processes. A process per job would cost more than the job.
force-use-threads: true
scheduler: greedy
# Each job's stamp covers its settings, code and input files, and a new stamp is a new input.
rerun-triggers: [mtime, input]
max-checksum-file-size: 0
# The results folder has its own lock, which no kill leaves behind.
nolock: true
rerun-incomplete: true
keep-going: true
quiet: [rules, host, reason]
