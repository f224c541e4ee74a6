"""Tables for a terminal."""

import re
from collections.abc import Iterable, Sequence

CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")
PIPED_WIDTH = 120


def printable(text: str) -> str:
    """A name must not be able to move the cursor or recolour the terminal."""
    return CONTROL.sub("\ufffd", text)


def print_table(
    title: str | None, columns: Sequence[str], rows: Iterable[Sequence[str]], lines: bool = False
) -> None:
    # Imported here because `turnwright serve` has no use for them.
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    console = Console()
    if not console.is_terminal:
        console.width = PIPED_WIDTH
    heading = Text(printable(title), "bold") if title else None
    table = Table(title=heading, title_justify="left", box=box.HORIZONTALS if lines else box.SIMPLE_HEAD)
    table.show_lines = lines
    for column in columns:
        table.add_column(Text(column), overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    console.print(table)
