usage:
  mandatory-flags:
    desc: >-
      Install pdfassay, poppler and Tesseract beside Snakemake first (see environment.yml).
      These flags run the rules as threads, which is several times faster.
    flags: --force-use-threads --scheduler greedy
  software-stack-deployment:
    conda: false
    apptainer: false
    apptainer+conda: false
  report: true
