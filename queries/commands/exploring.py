"""Search and the query service."""

import typer

app = typer.Typer()
