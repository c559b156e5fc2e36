"""`inuit completion`."""

import click
from click.shell_completion import get_completion_class

from inuit.cli import shell


@shell.command("completion", "completion bash >> ~/.bashrc", "completion fish | source")
@click.argument("kind", type=click.Choice(["bash", "zsh", "fish"]))
def completion(kind: str) -> None:
    """Commands, options and files are completed."""
    writer = get_completion_class(kind)
    assert writer is not None
    root = click.get_current_context().find_root().command
    click.echo(writer(root, {}, "inuit", "_INUIT_COMPLETE").source())
