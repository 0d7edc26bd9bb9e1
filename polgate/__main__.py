from polgate.cli import main

main()
