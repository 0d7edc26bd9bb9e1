"""The `polgate` command. Each command's module imports its work on use, to keep `--help` quick."""

import sys
from importlib import import_module

import typer

from polgate.errors import PolgateError

COMMANDS = (
    "init", "plan", "check", "calibrate", "verify",
    "history", "export", "promote", "watch", "remediate",
)  # fmt: skip


def application() -> typer.Typer:
    app = typer.Typer(
        help="The release gate for political bias in language models.",
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    for name in COMMANDS:
        try:
            app.command(name)(getattr(import_module(f"polgate.cli.{name}"), name))
        except ModuleNotFoundError:  # TEMPORARY: until every command exists
            continue
    app.callback()(lambda: None)
    return app


def main() -> None:
    try:
        application()()
    except PolgateError as error:
        print(f"polgate: {error}", file=sys.stderr)
        sys.exit(2)
