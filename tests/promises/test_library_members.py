"""interface.txt has the library's names. library.txt has what their classes offer."""

from tools import interface


def test_no_member_or_argument_of_the_library_has_gone():
    kept, now = set(interface.MEMBERS.read_text().splitlines()), set(interface.members())
    assert kept - now == set()
    assert now - kept == set(), "run: make generated"
