from pdfassay.cli.main import main

main()
