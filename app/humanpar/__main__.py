from humanpar.cli.main import main

main()
