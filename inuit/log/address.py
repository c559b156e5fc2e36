"""What kind of store an address means. This is asked often, so it imports no database."""

import re
from pathlib import Path

# The keywords that such strings begin with in practice; or a password, unless in a "./" path.
_KEYWORDS = re.compile(
    r"\s*(host|hostaddr|port|dbname|user|passfile|service|options|application_name|ssl\w+|"
    r"\w+_timeout|target_session_attrs|channel_binding|gssencmode|client_encoding)\s*=|"
    r"(?!\.[/\\])(.*[\s;,])?(password|pwd)\s*=",
    re.DOTALL | re.IGNORECASE,
)


def is_postgresql(where: str | Path | None) -> bool:
    """Whether it is meant as a PostgreSQL URL or connection string, even a mistyped one."""
    if not isinstance(where, str):
        return False
    return bool(
        re.match(r"\s*postgres(ql)?(\+\w+)?:", where, re.IGNORECASE) or _KEYWORDS.match(where)
    )


def is_file(where: str | Path | None) -> bool:
    """Whether it is a plain path."""
    return not is_postgresql(where) and (not isinstance(where, str) or "://" not in where)


def is_absent(where: str | Path) -> bool:
    """Whether it is a path at which nothing is. One that cannot be looked at may hold a store."""
    if not is_file(where):
        return False
    try:
        Path(where).expanduser().stat()
    except OSError as error:
        return isinstance(error, FileNotFoundError)
    return False
