name: pdfassay
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12.15
  - poppler=26.09.0
  - tesseract=5.5.3
  - pip=26.2.1
  - pip:
      - -r requirements.txt
      - -e .
