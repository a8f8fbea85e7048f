"""The command line. The commands are in queries/commands/, by topic."""

import typer

from medsense.queries.commands import compounds, data, evaluation, exploring, logical_forms, parsing, senses

app = typer.Typer(
    help="A biomedical corpus database that decides what ambiguous terms mean. Try `cli demo`.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for commands in (data.app, senses.app, parsing.app, compounds.app, exploring.app):
    app.add_typer(commands)
for experiments in (parsing.eval_app, logical_forms.eval_app, compounds.eval_app):
    evaluation.eval_app.add_typer(experiments)
app.add_typer(evaluation.eval_app, name="eval")
app.add_typer(senses.rule_app, name="rule")
