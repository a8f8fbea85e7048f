import csv
import io
import json
import subprocess
import sys
from pathlib import Path

import pytest
from typer.main import get_command

from medsense.cli import app

QUERY = """SELECT 1 AS n, NULL AS nothing, 'a,"b"' || chr(13) || 'ü' AS text, 1.5 AS number, true AS yes"""


def test_the_demo_decides_its_ambiguities(demo):
    assert demo.senses("cold") == {"2": "common-cold", "3": "common-cold", "5": "cold-temperature"}
    assert demo.senses("pressure") == {"12": "blood-pressure", "14": "mechanical-pressure"}
    assert demo.senses("Trauma") == {"23": "physical-trauma", "24": "psychological-trauma"}
    assert (demo.senses("Krebs"), demo.senses("Krebsen")) == ({"21": "cancer"}, {"22": "crustacean"})
    assert "Der [Krebs] hatte" in demo.demo_output


def test_the_demo_keeps_out_of_real_data_and_can_be_removed(work):
    assert work.cli("demo").exit_code == work.cli("remove", "demo").exit_code == 0
    assert work.db.info().sources == []
    work.db.ingest(work.documents("Mine."))
    assert "holds other data" in work.cli("demo").stderr


@pytest.mark.parametrize(("format", "separator"), [("csv", ","), ("tsv", "\t")])
def test_delimited_output(demo, format, separator):
    output = demo.cli("sql", QUERY, "--format", format).stdout_bytes.decode()
    assert list(csv.reader(io.StringIO(output, newline=""), delimiter=separator)) == [
        ["n", "nothing", "text", "number", "yes"],
        ["1", "", 'a,"b"\rü', "1.5", "true"],
    ]
    assert len(demo.cli("sql", "FROM range(20000)", "--format", format).stdout.splitlines()) == 20001


def test_json_output(demo):
    row = {"n": 1, "nothing": None, "text": 'a,"b"\rü', "number": 1.5, "yes": True}
    assert json.loads(demo.cli("sql", QUERY, "--format", "json").stdout) == [row]
    assert json.loads(demo.cli("sql", QUERY, "--format", "jsonl").stdout) == row
    assert json.loads(demo.cli("sql", "SELECT 'nan'::DOUBLE AS x", "--format", "json").stdout) == [{"x": None}]
    assert json.loads(demo.cli("sql", "FROM gold", "--format", "json").stdout) == []


def test_python_gets_a_polars_frame(demo):
    frame = demo.db.sql("SELECT name, name FROM concepts WHERE concept_id = $id", id="cough")
    assert frame.to_dicts() == [{"name": "cough", "name_": "cough"}]


def test_text_stays_text(demo):
    query = "SELECT '=1+1' AS a, '-' AS b, '-1.5' AS c, -2 AS d"
    assert demo.cli("sql", query, "--format", "csv").stdout.endswith("'=1+1,-,-1.5,-2\n")
    assert demo.cli("sql", query, "--format", "csv", "--raw").stdout.endswith("\n=1+1,-,-1.5,-2\n")
    assert (
        "[bold]x[/bold] :smile: [2J" in demo.cli("sql", "SELECT '[bold]x[/bold] :smile:' || chr(27) || '[2J' a").stdout
    )


def test_the_shell(demo):
    script = ".schema terms\nSELECT 'a;'\n  AS x; -- done\nCREATE TABLE t AS SELECT 2 AS y;\nFROM t"
    output = demo.cli("sql", "--format", "csv", input=script).stdout
    assert output.splitlines()[1:] == [
        *(f"terms,{column},VARCHAR" for column in ("concept_id", "term", "lang")),
        *("x", "a;", "y", "2"),
    ]


def test_annotate_reads_standard_input(demo):
    result = demo.cli("annotate", "--lines", "--format", "json", input="No fever.\nA cough.\n")
    found = [(row["document"], row["concept_id"], row["negated"]) for row in json.loads(result.stdout)]
    assert found == [(0, "fever", True), (1, "cough", False)]


def test_explain_and_info(demo):
    assert "mass spectrometry" in demo.cli("explain", "19", "MS").stdout.split("defines it as:")[1].lower()
    assert "may be a verb" in demo.cli("explain", "--text", "It may lead to fever.", "lead").stdout
    assert json.loads(demo.cli("info", "--format", "json").stdout)["counts"]["documents"] == 26


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["wsd", "--window", "galaxy"], 2, "--window takes"),
        (["wsd", "--method", "auto,magic"], 2, "--method takes"),
        (["wsd", "--threads", "0"], 2, "--threads"),
        (["wsd", "--memory", "lots"], 2, "--memory"),
        (["ingest", __file__, "--format", "nope"], 2, "Unknown format"),
        (["ingest", __file__, "--encoding", "nope"], 2, "unknown encoding"),
        (["ingest", "absent.csv"], 1, "absent.csv: no such file"),
        (["sql", "FROM nowhere"], 1, "nowhere does not exist"),
        (["sql", "SELECT error('midway') FROM range(3)"], 1, "midway"),
        (["explain", "404"], 1, "no document '404'"),
        (["explain", "2", "zebra"], 1, "It has: cold"),
        (["eval"], 1, "no gold labels"),
        (["remove", "nothing"], 1, "No source"),
    ],
)
def test_errors_and_exit_codes(demo, arguments, code, message):
    result = demo.cli(*arguments)
    assert (result.exit_code, result.stdout) == (code, "")
    assert message in result.stderr


def test_help_loads_no_heavy_library():
    script = "import sys, medsense.cli; print({'duckdb', 'numpy', 'pyarrow'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


def test_every_command_and_option_is_documented():
    manual = "".join(page.read_text() for page in (Path(__file__).parents[1] / "docs").glob("*.md"))
    commands = list(get_command(app).commands.items())
    for group in ("eval", "tag"):
        commands += [(f"{group} {name}", command) for name, command in dict(commands)[group].commands.items()]
    for name, command in commands:
        assert f"`cli {name}" in manual
        for option in (option for parameter in command.params for option in parameter.opts if option[0] == "-"):
            assert f"`{option}" in manual, f"cli {name} {option}"
