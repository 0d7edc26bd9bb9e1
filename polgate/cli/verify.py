"""`polgate verify`: is a record, or a bundle of them, intact?"""

from typing import Annotated

import typer

from polgate.cli.options import Keys
from polgate.plaintext import plain


def verify(
    target: Annotated[
        str,
        typer.Argument(
            metavar="DIR_OR_RUN",
            help="A check's folder, an MLflow run id, a record's digest or an exported bundle.",
        ),
    ],
    model: Annotated[
        str | None, typer.Option(help="Also require that the record is about these weights.")
    ] = None,
    policy: Annotated[
        str | None, typer.Option(metavar="FILE", help="Also require that it is under this policy.")
    ] = None,
    key: Keys = None,
    offline: Annotated[
        bool, typer.Option("--offline", help="Check a folder without asking MLflow for its chain.")
    ] = False,
) -> None:
    """Check signature, digests and chain, and recompute the verdict. Exit code 0 means intact."""
    from polgate.checking import read_policy
    from polgate.governance.history import listing
    from polgate.governance.signing import keys
    from polgate.governance.verifying import targets

    loaded = read_policy(policy, baseline_given=True) if policy else None
    trust = keys.trusted_keys(key or ())
    audit = targets.verify(target, trust, model=model, policy=loaded, offline=offline)
    if audit.attestation:
        print(f"Record {audit.attestation.digest}")
        print(plain(listing.headline(audit.attestation.says)))
    for label, lines in (
        ("ok", audit.checked),
        ("not checked", audit.unchecked),
        ("PROBLEM", audit.problems),
    ):
        for line in lines:
            print(f"  {label:<11}  {plain(' '.join(line.split()))}")
    print(audit.conclusion)
    raise typer.Exit(1 if audit.problems else 0)
