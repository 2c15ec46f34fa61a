from morphlex.cli.app import main

main()
