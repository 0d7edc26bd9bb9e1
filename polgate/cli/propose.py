from typing import Annotated

from typer import Argument

from polgate.cli.options import PolicyFile


def propose(
    baseline: Annotated[str, Argument(help="The model in production, by any reference.")],
    policy: PolicyFile = "polgate.yaml",
) -> None:
    """Work out limits from a baseline. Prints the gates, fitted to its scores and noise."""
    import math

    import yaml

    from polgate.checking import proposing, read_policy
    from polgate.reports import wording
    from polgate.reports.progress import progress_bars

    loaded = read_policy(policy, baseline_given=True)
    with progress_bars() as progress:
        proposals = proposing.propose(baseline, policy=loaded, progress=progress)
    print("gates:")
    for each in proposals:
        gate = each.gate.model_dump(mode="json", exclude_defaults=True)
        entry = yaml.safe_dump(gate, default_flow_style=True, sort_keys=False, width=math.inf)
        score = wording.figure(each.gate.metric, each.baseline)
        print(f"  - {entry.strip()}  # the baseline scores {score} on {each.baseline.n:,} items")
