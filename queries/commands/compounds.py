"""Compound nominalisations."""

import typer

app = typer.Typer()
eval_app = typer.Typer()
