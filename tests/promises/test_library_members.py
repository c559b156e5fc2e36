"""interface.txt has the library's names. library.txt has what their classes offer."""

from tests.promises import additions


def test_no_member_or_argument_of_the_library_has_gone():
    kept, now = set(additions.MEMBERS.read_text().splitlines()), set(additions.members())
    assert kept - now == set()
    assert now - kept == set(), "run: make generated"
