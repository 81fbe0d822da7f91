# One Slurm job for each shard and stage. Sizes suit shards of up to 20,000 pages: see docs/cluster.md.
executor: slurm
jobs: 100
latency-wait: 60
# Finding a result takes a moment, so ask for it soon.
slurm-init-seconds-before-status-checks: 5
default-resources:
  mem_mb: 2000
  runtime: 30
# These stages spread single documents and pages over all the threads they are given.
set-threads:
  extract: 4
  recover: 16
  verify_anchors: 8
  audit_markdown: 8
  render_report: 4
set-resources:
  extract:
    mem_mb: 6000
    runtime: 60
  recover:
    mem_mb: 16000
    runtime: 360
  verify_anchors:
    mem_mb: 8000
    runtime: 120
  audit_markdown:
    mem_mb: 8000
    runtime: 240
  publish:
    mem_mb: 8000
  render_report:
    mem_mb: 8000
