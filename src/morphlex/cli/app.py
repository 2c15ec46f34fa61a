"""The `morphlex` command, and how it ends when something goes wrong."""

import gc
import io
import signal
import sys
import warnings
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from morphlex.cli.analyze import analyze
from morphlex.cli.concordance import concordance
from morphlex.cli.evaluate import evaluate
from morphlex.cli.inflect import inflect
from morphlex.cli.inputs import expanded
from morphlex.cli.options import say
from morphlex.cli.search import index, search
from morphlex.cli.serve import serve
from morphlex.cli.train import train
from morphlex.cli.wordnet import wordnet
from morphlex.errors import MorphlexError


def _with_wildcards(command: Callable[..., None]) -> Callable[..., None]:
    """Expands them in lists of files, as Windows' shells don't. A query keeps its own."""

    @wraps(command)
    def call(**arguments: Any) -> None:
        for name, given in arguments.items():
            if isinstance(given, list) and all(isinstance(it, Path) for it in given):
                arguments[name] = [path for it in given for path in expanded(it)]
        command(**arguments)

    return call


app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (analyze, train, evaluate, inflect, wordnet, index, search, concordance, serve):
    app.command()(_with_wildcards(command))


@app.callback(invoke_without_command=True)
def _overview(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Lexical analysis of English, Persian and Nepali."""
    if version:
        from importlib import metadata

        print("morphlex", metadata.version("morphlex"))
        raise typer.Exit
    if context.invoked_subcommand is None:
        print(context.get_help())


def main() -> None:
    # Leave through `finally` blocks, which remove half-written files and stop the workers.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    gc.set_threshold(100_000)  # the caches are many small objects with no cycles to find
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Files and pipes get UTF-8, whatever the system's code page.
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    warnings.showwarning = lambda message, *_: say(str(message))
    sys.exit(run(sys.argv[1:]))


def run(arguments: list[str]) -> int:
    try:
        return int(app(arguments, "morphlex", standalone_mode=False) or 0)
    except MorphlexError as error:
        say(str(error))
    except SystemExit as stop:
        # Typer leaves quietly when the reader has had enough, which is no failure.
        if isinstance(stop.__context__, BrokenPipeError):
            return 0
        raise
    except OSError as error:
        place = error.filename or "output"
        say(f"{place}: {error.strerror}; check the path, its permissions and the disk")
    except typer.TyperException as error:
        say(f"{error.format_message().rstrip('.')}. See morphlex --help.")
        return 2
    return 1
