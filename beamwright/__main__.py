"""`python -m beamwright` is the `beamwright` command."""

from game.cli import main

if __name__ == "__main__":
    main()
