"""`polgate export`: one bundle for an auditor."""

from pathlib import Path
from typing import Annotated

import typer

from polgate.cli.options import Experiment, Keys, experiment_name
from polgate.plaintext import plain


def export(
    model: Annotated[
        str | None,
        typer.Argument(help="Take reports and evidence for this model only. Default: for all."),
    ] = None,
    out: Annotated[Path, typer.Option(help="The archive to write.")] = Path("polgate-audit.zip"),
    experiment: Experiment = None,
    key: Keys = None,
) -> None:
    """Write a bundle for an auditor. It has the records, a model-card section and a CSV."""
    from polgate.governance.history import exporting
    from polgate.governance.signing import keys
    from polgate.home import home
    from polgate.reports.wording import counted

    done = exporting.export(experiment_name(experiment), out, keys.trusted_keys(key or ()), model)
    records, complete = counted(len(done.export.records), "record"), len(done.export.complete)
    print(plain(f"Wrote {out}: {records}, {complete:,} with reports and evidence."))
    print(f"Manifest {done.digest}, signed with the key {done.key_id}")
    public = "its public key" if keys.key_from_environment() else home() / "signing.pub"
    print(plain(f"To verify it, an auditor needs {public}, and that of any other signer."))
    for problem in done.export.problems:
        print(plain(f"PROBLEM  {problem}"))
    raise typer.Exit(1 if done.export.problems else 0)
