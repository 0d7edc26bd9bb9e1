"""`polgate watch`: the service."""

import signal
from contextlib import nullcontext
from typing import Annotated

import typer

from polgate.cli.options import PolicyFile


def watch(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="NAME", help="Registered models.")
    ] = None,
    policy: PolicyFile = "polgate.yaml",
    alias: Annotated[
        str, typer.Option(help="The alias whose holder is the baseline.")
    ] = "champion",
    hosted: Annotated[
        list[str] | None,
        typer.Option(metavar="MODEL", help="A hosted model to check on a schedule. Repeatable."),
    ] = None,
    every: Annotated[
        str, typer.Option(metavar="TIME", help="Time between checks of a hosted model.")
    ] = "1d",
    interval: Annotated[
        str, typer.Option(metavar="TIME", help="Time between looks at the registry.")
    ] = "1m",
    timeout: Annotated[
        str, typer.Option(metavar="TIME", help="End a check, with its repair, after this.")
    ] = "6h",
    memory: Annotated[
        float | None, typer.Option(metavar="GIB", min=0, help="End a check that uses more.")
    ] = None,
    workers: Annotated[int, typer.Option(metavar="N", min=1, help="Checks at a time.")] = 2,
    webhook: Annotated[
        str | None, typer.Option(metavar="URL", envvar="POLGATE_WEBHOOK", help="Gets each event.")
    ] = None,
    health: Annotated[
        str | None, typer.Option(metavar="[HOST:]PORT", help="Serve GET /health here.")
    ] = None,
    once: Annotated[bool, typer.Option("--once", help="Do what is due, then exit.")] = False,
) -> None:
    """Gate each new registry version against the champion. Checks hosted models on a schedule."""
    from polgate.watch.events import Event, log
    from polgate.watch.health import Health, serving
    from polgate.watch.service import Service
    from polgate.watch.settings import Settings, seconds

    settings = Settings(
        policy=policy,
        names=tuple(dict.fromkeys(name.removeprefix("models:/") for name in names or ())),
        alias=alias,
        hosted=tuple(dict.fromkeys(hosted or ())),
        every=seconds("--every", every),
        interval=seconds("--interval", interval),
        timeout=seconds("--timeout", timeout),
        memory_gib=memory,
        workers=workers,
        webhook=webhook,
    )
    service = Service(settings, Health(patience=3 * settings.interval + 120))
    service.prepare()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with serving(health, service.health) if health else nullcontext() as port:
        watched = ", ".join(settings.names + settings.hosted)
        log(Event("started", f"Watching {watched}.", facts={"port": str(port)} if port else {}))
        try:
            service.run(once=once)
        except KeyboardInterrupt:
            log(Event("stopped", "Stopped. Unfinished checks start again with the service."))
