"""`python -m inuit`."""

from inuit.cli.main import run

if __name__ == "__main__":
    run()
