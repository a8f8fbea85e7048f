"""Tags and verb-argument tuples."""

import typer

app = typer.Typer()
eval_app = typer.Typer()
