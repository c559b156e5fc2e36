"""Playing again."""

import pytest


def names_in(position):
    return [player["name"] for player in position["players"]]


@pytest.fixture
def play(organiser):
    seats = [{"name": "Ada"}, {"name": "Ben"}, {"bot": "random"}]
    organiser.post("plays", name="g", seats=seats, seed=1)
    for hole in ("a1", "i9"):
        organiser.write("games/g", "actions", line=hole)


def test_each_seat_gets_its_own_seat_in_one_new_game_once_the_old_is_over(organiser, play):
    children = [organiser.link("seat", game="g", place=place) for place in (0, 1)]
    assert children[0].post("games/g/rematches", 422)["code"] == "game-not-over"
    organiser.write("games/g", "actions", line="stop: lunch")
    answers = [child.post("games/g/rematches") for child in children]
    links = [type(organiser)(organiser.http, answer["key"]).get("me") for answer in answers]
    new = organiser.get(f"games/{answers[0]['game']}")
    assert [(link["game"], link["place"]) for link in links] == [(new["id"], 0), (new["id"], 1)]
    assert (names_in(new), new["people"], new["turn"]) == (["Ada", "Ben", "Robot"], [0, 1], 0)


def test_a_game_that_follows_a_fork_has_none_of_its_names(organiser):
    organiser.post("games", name="g", sheet="players: Ada, Ben\nstart: c3 g7")
    fork = organiser.write("games/g", "forks", turn=0, play=True)["position"]["id"]
    organiser.write(f"games/{fork}", "actions", line="stop: lunch")
    new = organiser.post(f"games/{fork}/rematches")["game"]
    assert names_in(organiser.get(f"games/{new}")) == ["Red", "Green"]
