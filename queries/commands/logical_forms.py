"""Deep parsing."""

import typer

eval_app = typer.Typer()
