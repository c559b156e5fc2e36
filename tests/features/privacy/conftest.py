import pytest

from tests.leagues import open_day, play_round


@pytest.fixture
def apart(inuit):
    """Zoltana wins three days that were opened apart."""
    for name in ("d1", "d2", "d3"):
        open_day(inuit, name, "Zoltana Kis,3a", "Ben Roth,3a")
        play_round(inuit, name, {1: 9})
        inuit(f"tournament end {name}")


@pytest.fixture
def carried(inuit):
    open_day(inuit, "d1", "Zoltana Kis,3a", "Ben Roth,3a")
    play_round(inuit, "d1", {1: 9})
    inuit("tournament new d2 --from d1")
