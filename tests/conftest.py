"""All sample texts and terminologies in the tests are model-written."""

import itertools
import json

import pytest
from hypothesis import HealthCheck, settings
from typer.testing import CliRunner

from medsense import Database
from medsense.cli import app

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


class Workspace:
    """A folder for input files, with a database in it."""

    def __init__(self, folder):
        self.folder = folder
        self.db = Database(folder / "test.db", threads=1)
        self._numbers = itertools.count()

    def file(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def terms(self, *rows):
        """Each row is `concept|term`, optionally with `|lang|definition`."""
        lines = ["concept_id|term|lang|definition", *rows]
        return self.file(f"terms{next(self._numbers)}.tsv", "\n".join(lines).replace("|", "\t"))

    def documents(self, *documents, name="docs"):
        """Each document is its text or its fields. Ids count from 1."""
        rows = (
            {"id": str(number), **({"text": document} if isinstance(document, str) else document)}
            for number, document in enumerate(documents, 1)
        )
        return self.file(f"{name}.jsonl", "\n".join(map(json.dumps, rows)))

    def rows(self, query, **parameters):
        table = self.db.arrow(query, **parameters)
        return list(zip(*(column.to_pylist() for column in table.columns), strict=True))

    def column(self, query, **parameters):
        return [row[0] for row in self.rows(query, **parameters)]

    def senses(self, text):
        """The decisions for a mention's text, by document."""
        return dict(self.rows("SELECT doc_id, concept_id FROM annotations WHERE text = $text", text=text))

    def cli(self, *arguments, input=None):
        return CliRunner().invoke(app, [*map(str, arguments), "--db", str(self.db.path)], input, catch_exceptions=False)


@pytest.fixture
def work(tmp_path):
    return Workspace(tmp_path)


@pytest.fixture(scope="session")
def new_workspace(tmp_path_factory):
    return lambda: Workspace(tmp_path_factory.mktemp("work"))


@pytest.fixture(scope="session")
def demo(new_workspace):
    """The demo database. Tests must not change it."""
    work = new_workspace()
    work.demo_output = work.cli("demo").stdout
    return work
