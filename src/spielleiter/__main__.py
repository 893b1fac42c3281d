from spielleiter.cli.main import main

main()
