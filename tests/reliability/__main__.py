"""python -m tests.reliability [DRILL...] [--short]"""

import importlib
import sys
import tempfile
import traceback
from pathlib import Path

import click

from tests.reliability.rig import Run, UnavailableError

DRILLS = ("kill", "race", "outage", "fuzz", "oversize", "access")


@click.command()
@click.argument("drills", nargs=-1, type=click.Choice(DRILLS))
@click.option("--short", is_flag=True, help="Run the small versions, as CI does.")
@click.option("--minutes", type=float, default=60, show_default=True, help="When `fuzz` gives up.")
def main(drills, short, minutes):
    """Run the reliability drills, on loopback, against servers started for the purpose."""
    if not __debug__:
        raise click.ClickException("The drills are assertions, so they cannot run under -O.")
    outcomes = []
    for name in drills or DRILLS:
        drill = importlib.import_module(f"tests.reliability.{name}")
        click.echo(f"{name}: {drill.__doc__}")
        for part in drill.PARTS:
            outcomes.append(outcome_of(part, short, minutes))
            click.echo(f"  {part.__name__}: {outcomes[-1]}")
    sys.exit(any(outcome.startswith("FAILED") for outcome in outcomes))


def outcome_of(part, short, minutes):
    with tempfile.TemporaryDirectory(prefix="turnwright-drill-") as folder:
        run = Run(Path(folder), short, minutes)
        try:
            part(run)
        except UnavailableError as reason:
            return f"SKIPPED. {reason}"
        except Exception:
            traceback.print_exc()
            return "FAILED"
    return f"FAILED on time: {', '.join(run.late)}" if run.late else "passed"


if __name__ == "__main__":
    main()
