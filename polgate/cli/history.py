"""`polgate history`: the signed records as a table, and each gate's trend over releases."""

import json
import sys
from dataclasses import asdict
from typing import Annotated

import typer

from polgate.cli.options import Experiment, Keys, experiment_name
from polgate.plaintext import plain


def history(
    experiment: Experiment = None,
    last: Annotated[int, typer.Option(min=1, help="How many records the table shows.")] = 20,
    key: Keys = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print every record as JSON.")] = False,
) -> None:
    """List the records, and show drift across releases. Exit code 1 means a broken chain."""
    from polgate import suites
    from polgate.governance import tracking
    from polgate.governance.history import listing, overview
    from polgate.governance.history.trends import trends
    from polgate.governance.signing import keys
    from polgate.governance.store import trail
    from polgate.libraries import collector_paused

    with collector_paused():
        name, trust = experiment_name(experiment), keys.trusted_keys(key or ())
        found = trail.read_trail(name, trust)
        lines = trends(found.records, suites.metrics())
    if as_json:
        records = [listing.row(each).model_dump() for each in found.records]
        document = {"records": records, "trends": list(map(asdict, lines))}
        print(json.dumps({"version": 1, **document, "problems": found.problems}, indent=2))
    elif found.records:
        overview.print_history(found.records, lines, last)
    else:
        print(plain(f"No records in the experiment {name!r} of {tracking.address()}."))
    for problem in found.problems:
        print(plain(f"PROBLEM  {problem}"), file=sys.stderr)
    raise typer.Exit(1 if found.problems else 0)
