"""Running users' SQL: one script, or an interactive shell."""

import sys
from contextlib import suppress

import duckdb

from medsense.queries.output import note, rows_of, write_rows
from medsense.schema.errors import MedsenseError

_WITHOUT_ROWS = (duckdb.StatementType.CREATE, duckdb.StatementType.DROP, duckdb.StatementType.SET)
_HELP = "End a statement with ;   .tables lists the views, .schema VIEW its columns, .quit leaves."
_VIEWS = "SELECT table_name AS view FROM information_schema.tables WHERE table_schema = 'main' ORDER BY 1"
_COLUMNS = (
    "SELECT table_name AS view, column_name AS column, data_type AS type FROM information_schema.columns "
    "WHERE table_schema = 'main' AND table_name = coalesce($view, table_name) ORDER BY 1, ordinal_position"
)


def run_script(duck: duckdb.DuckDBPyConnection, script: str, format: str, raw: bool) -> None:
    """Prints the result of each statement that has one."""
    try:
        for statement in duck.extract_statements(script):
            if statement.type in _WITHOUT_ROWS:
                duck.execute(statement)
            elif statement.type == duckdb.StatementType.EXPLAIN:
                print(*(plan for _, plan in duck.execute(statement).fetchall()), sep="\n")
            elif (result := duck.sql(statement)) is not None:
                write_rows(result.columns, rows_of(result), format, raw=raw)
    except duckdb.Error as error:
        raise MedsenseError(str(error)) from None


def run_shell(duck: duckdb.DuckDBPyConnection, format: str, raw: bool) -> None:
    """Reads statements from standard input. An error ends a piped script, but not a shell at a terminal."""
    is_terminal = sys.stdin.isatty()
    if is_terminal:
        with suppress(ImportError):
            import readline  # noqa: F401 (importing it gives `input` editing and history)
        note(_HELP)
    pending = ""
    while True:
        try:
            line = input(("     ...> " if pending else "medsense> ") if is_terminal else "")
            if not pending and line.strip() in (".quit", ".exit", "quit", "exit"):
                return
            if not pending and line.lstrip().startswith("."):
                _dot_command(duck, line.rstrip("; ").split(), format)
            elif _is_complete(pending := f"{pending}{line}\n".lstrip()):
                script, pending = pending, ""
                run_script(duck, script, format, raw)
        except EOFError:
            return run_script(duck, pending, format, raw)
        except (MedsenseError, KeyboardInterrupt, RuntimeError) as error:
            if not is_terminal:
                raise
            pending = ""
            note(str(error) or "Interrupted.")


def _is_complete(script: str) -> bool:
    tokens = duckdb.tokenize(script)
    return bool(tokens) and script.encode()[tokens[-1][0] :].startswith(b";")


def _dot_command(duck: duckdb.DuckDBPyConnection, words: list[str], format: str) -> None:
    if words[0] == ".tables":
        result = duck.sql(_VIEWS)
    elif words[0] == ".schema":
        result = duck.sql(_COLUMNS, params={"view": words[1] if words[1:] else None})
    else:
        return note(_HELP)
    write_rows(result.columns, rows_of(result), format)
