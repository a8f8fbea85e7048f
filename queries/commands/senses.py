"""Deciding senses."""

from typing import Annotated

import typer
from typer import Argument, Option

from medsense.queries.commands.options import (
    Cluster,
    Db,
    Inventory,
    Lang,
    Memory,
    Only,
    Report,
    ReportFormat,
    RowFormat,
    Rows,
    Run,
    Subdomain,
    Threads,
    opened,
)
from medsense.wsd.settings import Settings

app = typer.Typer()
rule_app = typer.Typer(help="Block a name or pin its sense. Rules apply from the next `cli wsd`.", no_args_is_help=True)

Term = Annotated[str, Argument(help="The name. The rule covers its spellings and inflections.")]

_METHODS, _SOURCES = map(",".join, (Settings.methods, Settings.sources))


@app.command()
def wsd(
    db: Db = None,
    window: Annotated[
        str, Option(metavar="SIZE", help="The widest context: sentence, document or subdomain.")
    ] = Settings.window,
    method: Annotated[
        str,
        Option(
            metavar="NAMES",
            help="auto, related, collocation, bilingual, domain or instance; a,b: a cascade; a+b: must agree.",
        ),
    ] = _METHODS,
    sources: Annotated[str, Option(metavar="NAMES", help="Which links count as evidence.")] = _SOURCES,
    min_confidence: Annotated[
        float, Option(metavar="P", help="Leave less certain mentions undecided.")
    ] = Settings.min_confidence,
    only: Only = None,
    name: Annotated[str | None, Option(metavar="RUN", help="Keep the run under this name, beside others.")] = None,
    inventory: Inventory = None,
    domains: Annotated[
        list[str] | None, Option(metavar="NAMES", help="domain: the corpora or subdomains to contrast.")
    ] = None,
    formula: Annotated[
        str, Option(metavar="NUMBER", help="domain: the report's formula 3.2, 3.3 or 3.4.")
    ] = Settings.formula,
    domain_size: Annotated[
        float, Option(metavar="MB", help="domain: text to take from each; 0 for all.")
    ] = Settings.domain_size,
    context: Annotated[int, Option(metavar="N", help="instance: words in a context, 3 or 5.")] = Settings.context,
    words: Annotated[str, Option(metavar="KIND", help="instance: all words count, or content words.")] = Settings.words,
    k: Annotated[int, Option("--k", metavar="N", help="instance: the number of nearest neighbours.")] = Settings.k,
    min_pattern: Annotated[
        int, Option(metavar="N", help="instance: the fewest uses of a pattern.")
    ] = Settings.min_pattern,
    train: Annotated[
        list[str] | None, Option(metavar="NAMES", help="instance: the corpora or subdomains to learn from.")
    ] = None,
    keep_learned: Annotated[
        bool, Option("--keep-learned", help="If documents have only been added, decide those with what was learned.")
    ] = False,
    threads: Threads = None,
    memory: Memory = None,
    cluster: Cluster = None,
) -> None:
    """Find mentions where needed, and decide their senses."""
    with opened(db, threads, memory, cluster) as database:
        from medsense.queries.reports import print_sense_counts

        print_sense_counts(
            database.wsd(
                window=window,
                method=method,
                sources=sources,
                min_confidence=min_confidence,
                only=only,
                name=name,
                inventory=inventory,
                domains=domains,
                formula=formula,
                domain_size=domain_size,
                context=context,
                words=words,
                k=k,
                min_pattern=min_pattern,
                train=train,
                keep_learned=keep_learned,
            )
        )


@app.command()
def annotate(
    texts: Annotated[list[str] | None, Argument(help="One text each. [default: standard input]")] = None,
    db: Db = None,
    lines: Annotated[bool, Option("--lines", help="Each line of standard input is a text.")] = False,
    lang: Lang = None,
    subdomain: Subdomain = None,
    run: Run = None,
    min_confidence: Annotated[float | None, Option(metavar="P", help="[default: the run's]")] = None,
    only: Only = None,
    format: RowFormat = Rows.table,
) -> None:
    """Annotate new text without storing it."""
    with opened(db) as database:
        from medsense.ingest.files import standard_input
        from medsense.queries.reports import write_records
        from medsense.wsd.new_text import Annotation

        found = database.annotate(
            texts or standard_input(lines),
            lang=lang,
            subdomain=subdomain,
            run=run,
            min_confidence=min_confidence,
            only=only,
        )
        write_records(Annotation, found, format)


@app.command()
def explain(
    document: Annotated[str, Argument(help="A document's id, or with --text the text itself.")],
    mention: Annotated[str | None, Argument(help="Its text or offset. [default: the first ambiguous one]")] = None,
    db: Db = None,
    text: Annotated[bool, Option("--text", help="Explain new text.")] = False,
    corpus: Annotated[str | None, Option(metavar="NAME", help="Needed if several corpora have the id.")] = None,
    run: Run = None,
    most: Annotated[int, Option(metavar="N", min=0, help="Pieces of evidence to show for each sense.")] = 8,
    format: ReportFormat = Report.table,
) -> None:
    """Show the candidates and the evidence behind one decision."""
    with opened(db) as database:
        from medsense.queries.reports import print_explanation

        which = int(mention) if mention and mention.isdecimal() else mention
        if text:
            print_explanation(database.explain_text(document, which, run=run), format, most)
        else:
            print_explanation(database.explain(document, which, corpus=corpus, run=run), format, most)


@rule_app.command()
def block(term: Term, db: Db = None, subdomain: Subdomain = None) -> None:
    """Never link a name."""
    with opened(db) as database:
        database.block(term, subdomain=subdomain)


@rule_app.command()
def pin(
    term: Term,
    concept_id: Annotated[str, Argument(help="Its sense.")],
    db: Db = None,
    subdomain: Subdomain = None,
) -> None:
    """Give a name one sense, except where a document defines it."""
    with opened(db) as database:
        database.pin(term, concept_id, subdomain=subdomain)


@rule_app.command("remove")
def remove_rule(term: Term, db: Db = None, subdomain: Subdomain = None) -> None:
    """Drop a rule. The view `rules` lists them."""
    with opened(db) as database:
        database.remove_rule(term, subdomain=subdomain)
