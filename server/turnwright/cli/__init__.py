"""The `turnwright` command."""

import click

from turnwright import __version__
from turnwright.cli.serve import serve


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, prog_name="turnwright")
def main() -> None:
    """Initiative systems from fifty years of D&D, served to virtual tabletops."""


main.add_command(serve)
