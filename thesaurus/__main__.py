from thesaurus.cli import main

main()
