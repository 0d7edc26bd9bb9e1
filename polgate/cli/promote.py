"""`polgate promote`: move a registry alias, on a verified pass."""

import sys
from typing import Annotated

import typer

from polgate.cli.options import Keys, PolicyFile
from polgate.plaintext import plain


def promote(
    version: Annotated[str, typer.Argument(metavar="models:/NAME/VERSION")],
    alias: Annotated[str, typer.Option(help="The alias to move.")] = "champion",
    policy: PolicyFile = "polgate.yaml",
    key: Keys = None,
    rollback: Annotated[
        bool, typer.Option("--rollback", help="Return the alias to a version that held it before.")
    ] = False,
    reason: Annotated[str, typer.Option(help="For the record. A rollback needs one.")] = "",
) -> None:
    """Move an alias to a version that has passed the policy. Exit code 1 means refused."""
    from polgate.checking import read_policy
    from polgate.governance.promotion import promoting
    from polgate.governance.promotion.grounds import RefusedError
    from polgate.governance.signing import keys

    loaded, trust = read_policy(policy, baseline_given=True), keys.trusted_keys(key or ())
    try:
        done = promoting.promote(version, alias, loaded, trust, rollback=rollback, reason=reason)
    except RefusedError as refusal:
        print(plain(f"Refused. {refusal}"), file=sys.stderr)
        raise typer.Exit(1) from None
    move = done.move
    if done.receipt is None:
        print(plain(f"{move.candidate.reference} already holds {alias}, by a signed {move.kind}."))
        return
    was = f"version {move.from_version}" if move.from_version else "no version"
    print(plain(f"{move.name}@{alias} moved from {was} to version {move.to_version}."))
    if move.check:
        print(f"Grounds: the pass in record {move.check}")
    print(f"Record of the {move.kind}: {done.receipt.digest}")
