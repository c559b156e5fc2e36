"""Handing out and revoking links, and forking a game for someone who has only a link."""
