"""The `polgate` command. Each command's module imports its work on use, to keep `--help` quick."""

import atexit
import gc
import io
import sys
import traceback
from importlib import import_module
from typing import Annotated

import typer

from polgate.errors import HaltError, PolgateError
from polgate.plaintext import plain

COMMANDS = (
    "init", "propose", "plan", "check", "calibrate", "verify",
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
        app.command(name)(getattr(import_module(f"polgate.cli.{name}"), name))
    app.callback()(_options)
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        print("polgate", import_module("importlib.metadata").version("polgate"))
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a model may write what a terminal cannot show
        sys.stdout.reconfigure(errors="backslashreplace")
    # A run keeps most of what it makes, so the collector's usual passes are a tenth of its time.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    try:
        application()()
    except (PolgateError, HaltError) as error:
        print(plain(f"polgate: {error}"), file=sys.stderr)
        sys.exit(2 if isinstance(error, PolgateError) else 3)
    except Exception:  # Python's own exit code would be 1, which is the verdict `fail`
        print(plain(traceback.format_exc()), file=sys.stderr)
        sys.exit(3)
