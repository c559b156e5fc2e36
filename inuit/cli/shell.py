"""What every command shares: its help, its store, its output, and how it fails."""

import contextlib
import functools
import inspect
import io
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, TypeVar

import click
import orjson
from rich.console import Console

from inuit.app.places import Places
from inuit.cli.catalogue import COMMANDS
from inuit.cli.options import chosen, shared_options
from inuit.game.game import Game
from inuit.log import disk
from inuit.refusal import Refusal, WrongCall
from inuit.text import LARGEST_TYPED_FILE, printable, read_text, typed_text
from inuit.views.language import _, speaking, system_language

T = TypeVar("T")


def command(
    name: str,
    *examples: str,
    group: click.Group | None = None,
    cls: type[click.Command] = click.Command,
) -> Callable[[Callable[..., None]], click.Command]:
    """Make a command. Outside a `group` its summary comes from the catalogue."""

    def decorate(function: Callable[..., None]) -> click.Command:
        @functools.wraps(function)
        def run(**arguments: Any) -> None:
            with _running(arguments.get("as_json", False)):
                function(**arguments)

        doc = inspect.cleandoc(function.__doc__ or "")
        text = doc if group else f"{COMMANDS[name][1]}\n\n{doc}"
        made = click.command(name, cls, help=text, epilog=examples_of(*examples))(
            shared_options(run)
        )
        made.params.sort(key=lambda parameter: parameter.name in ("db", "lang"))
        if group:
            group.add_command(made)
        return made

    return decorate


def command_group(name: str, *examples: str) -> click.Group:
    """Make a command that has commands of its own."""
    made = click.Group(name, help=COMMANDS[name][1], epilog=examples_of(*examples))
    return shared_options(made)


def examples_of(*examples: str) -> str:
    """The end of a help text."""
    return "\b\nExamples:\n" + "\n".join(f"  inuit {example}" for example in examples)


@contextlib.contextmanager
def _running(as_json: bool) -> Iterator[None]:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    with speaking(chosen("lang") or system_language()):
        try:
            yield
            sys.stdout.flush()
        except Refusal as refusal:
            if as_json:
                from inuit.views.as_json import refused_json

                say(orjson.dumps(refused_json(refusal)).decode(), err=True)
            else:
                complain(refusal)
            raise click.exceptions.Exit(status_of(refusal)) from None
        except BrokenPipeError:
            # Whoever was reading, such as `head`, has seen enough. That is no fault of the game.
            sys.stdout = io.StringIO()
            with contextlib.suppress(OSError):
                sys.__stdout__.close()  # type: ignore[union-attr]
        except OSError as error:
            complain(WrongCall("cannot-write", path=error.filename or "-", why=error.strerror))
            raise click.exceptions.Exit(2) from None


def status_of(refusal: Refusal) -> int:
    """2 for a wrong call or a file that cannot be opened; 1 for a fault in a game or its record."""
    return 2 if isinstance(refusal, WrongCall) else 1


def places() -> Places:
    """Where records are, with the store that was chosen."""
    context = click.get_current_context()
    if "inuit.places" not in context.meta:
        context.meta["inuit.places"] = Places(chosen("db"))
        context.call_on_close(context.meta["inuit.places"].close)
    found: Places = context.meta["inuit.places"]
    return found


def load(game: str, *, legal: bool = True) -> Game:
    """The game that a user named."""
    return Game.read(places().stream(game), legal=legal)


def console(*, stderr: bool = False) -> Console:
    """A console that takes no text for markup."""
    return _Console(stderr=stderr, markup=False, highlight=False, emoji=False)


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError


def say(*lines: str, err: bool = False) -> None:
    """Print lines, with no control character left in them."""
    (sys.stderr if err else sys.stdout).write("".join(f"{printable(line)}\n" for line in lines))
    (sys.stderr if err else sys.stdout).flush()


def say_wrapped(*paragraphs: str) -> None:
    """Print sentences, folded to the width of the terminal."""
    width = console().width
    say(*(line for it in paragraphs for line in textwrap.wrap(it, width, subsequent_indent="  ")))


def complain(refusal: Refusal) -> None:
    """Put a refusal on standard error."""
    from inuit.views.refusals import explain

    say(*explain(refusal).split("\n"), err=True)


def print_json(value: object) -> None:
    """Print one line of JSON, which stays exact whatever the terminal's encoding."""
    text = orjson.dumps(value).decode()
    if not text.isascii() and not (sys.stdout.encoding or "").lower().startswith("utf"):
        import json

        text = json.dumps(orjson.loads(text), separators=(",", ":"))
    say(text)


def deliver(content: bytes, target: Path | None, *, force: bool, source: str | None = None) -> None:
    """Write to a file, or with none or `-` to standard output. `source` is never overwritten."""
    if target is None or str(target) == "-":
        sys.stdout.flush()
        sys.stdout.buffer.write(content)
    elif source and Path(source).resolve() == target.resolve():
        raise WrongCall("would-overwrite-record", path=str(target))
    elif target.suffix.lower() == ".pdf":
        raise WrongCall("not-a-page", path=str(target))
    else:
        disk.save(target, content, overwrite=force)
        say(_("Saved {path}.", path=target), err=True)


def typed_file(path: Path) -> str:
    """The text of a file that someone typed, or with `-` of standard input."""
    if str(path) == "-":
        return typed_text(sys.stdin.buffer.read(LARGEST_TYPED_FILE), "-")
    return read_text(path)


def who(by: str | None) -> str | None:
    """The name to put on a correction."""
    import getpass

    with contextlib.suppress(OSError, KeyError, ImportError):
        return by or getpass.getuser()
    return None


def with_progress(items: Iterable[T], total: int, description: str) -> Iterator[T]:
    """The items, with a progress bar if there are many and someone is watching."""
    if total < 10 or not sys.stderr.isatty():
        yield from items
        return
    from rich.progress import Progress

    # Lines that are printed meanwhile go above the bar, but only if they go to the terminal.
    bar = Progress(
        console=console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty()
    )
    with bar:
        yield from bar.track(items, total, description=description)
