from turnwright.cli import main

main(prog_name="turnwright")
