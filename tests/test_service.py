from concurrent.futures import ThreadPoolExecutor

import pyarrow as pa
import pytest
from serving import MARKUP, build, serving

from medsense.queries.service.settings import Access
from medsense.schema import store

TOKEN = "a-test-token"


@pytest.fixture(scope="module")
def served(new_workspace):
    return build(new_workspace())


@pytest.fixture(scope="module")
def client(served):
    with serving(served, "--timeout", "3", "--max-rows", "5000", "--memory", "1GB", "--token", TOKEN) as client:
        client.headers["Authorization"] = f"Bearer {TOKEN}"
        yield client


def sql(client, query, **fields):
    return client.post("/api/sql", json={"sql": query, **fields})


def test_sql_in_each_format(client):
    query = "SELECT count(*) AS n, '=1' AS f, NULL AS x FROM \"Documents\" WHERE year > $year; -- done"
    given = {"parameters": {"year": 2000}}
    assert sql(client, query, **given).json() == {"columns": ["n", "f", "x"], "rows": [[1, "=1", None]]}
    assert sql(client, query, format="csv", **given).text == "n,f,x\n1,'=1,\n"
    stream = pa.ipc.open_stream(sql(client, query, format="arrow", **given).content)
    assert stream.read_all().to_pylist() == [{"n": 1, "f": "=1", "x": None}]
    assert ["annotations"] in sql(client, "SHOW TABLES").json()["rows"]


def test_a_result_that_is_cut_short_says_so(client):
    whole, cut = sql(client, "FROM range(5000)"), sql(client, "FROM range(10000000000)")
    assert (whole.headers["X-Truncated"], "truncated" in whole.json()) == ("false", False)
    assert (cut.headers["X-Truncated"], cut.json()["truncated"], len(cut.json()["rows"])) == ("true", True, 5000)


@pytest.mark.parametrize(
    "query",
    [
        "",
        "SELEC 1",
        "SELECT 1; SELECT 2",
        "CREATE TEMP VIEW documents AS SELECT 1",
        "SET threads = 9",
        "COPY (SELECT 1) TO '{part}'",
        "EXPLAIN ANALYZE COPY (SELECT 1) TO '{part}'",
        "WITH c AS (COPY (SELECT 1) TO '{part}') FROM c",
        "ATTACH '{folder}/other.db'",
        "FROM '{outside}'",
        "FROM read_text('{outside}')",
        "SELECT (FROM glob('{folder}/*') LIMIT 1)",
        "FROM query('SELECT 1')",
        "FROM enable_profiling(save_location := '{part}')",
        "SELECT error('midway') FROM range(3)",
    ],
)
def test_sql_that_is_refused(client, served, query):
    part = next(served.db.path.glob("data/documents/*"))
    before = part.read_bytes(), sorted(served.folder.iterdir())
    response = sql(client, query.format(part=part, folder=served.folder, outside=served.folder / "docs.jsonl"))
    assert (response.status_code, list(response.json())) == (400, ["error"])
    assert (part.read_bytes(), sorted(served.folder.iterdir())) == before


def test_runaway_queries_are_stopped_while_others_go_on(client):
    with ThreadPoolExecutor(8) as pool:
        slow = pool.submit(sql, client, "SELECT levenshtein(repeat('a', 900000), repeat('b', 900000))")
        others = pool.map(lambda _: client.get("/api/search", params={"q": "cough"}).json()["documents"], range(14))
        assert list(others) == [1] * 14
        assert "time limit of 3 seconds" in slow.result().json()["error"]
    assert "limit" in sql(client, "SELECT repeat('x', 1500000000)").json()["error"]
    assert sql(client, "SELECT 1").json()["rows"] == [[1]]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:1", "Origin": "http://localhost:1"}, 200),
        ({"Host": "[::1]:1"}, 200),
        ({"Host": "example.invalid"}, 403),
        ({"Host": "127.0.0.1.example.invalid"}, 403),
        ({"Origin": "http://example.invalid"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Authorization": "Bearer another-token"}, 401),
        ({"Authorization": ""}, 401),
    ],
)
def test_who_may_ask(client, headers, status):
    assert client.get("/api/tagging/samples", headers=headers).status_code == status


def test_other_addresses_need_a_token(served):
    for options in (["--host", "0.0.0.0"], ["--host", ""], ["--allow-host", "example.invalid"], ["--token", ""]):
        result = served.cli("serve", *options)
        assert (result.exit_code, "token" in result.stderr) == (2, True)
    proxied = Access("127.0.0.1", TOKEN, ("A.invalid",))
    assert (proxied.answers_to("a.invalid"), proxied.answers_to("b.invalid")) == (True, False)


def test_bad_requests_name_their_fault(client):
    as_json = {"Content-Type": "application/json"}
    for response, status, message in (
        (client.get("/api/search?q=a&yaer=1"), 422, "yaer"),
        (client.get("/api/search?q=(a"), 400, "bracket"),
        (client.get("/api/document?id=404"), 404, "no document"),
        (client.get("/api/concept?id=404"), 404, "no concept"),
        (client.post("/api/annotate", json={}), 400, "text"),
        (client.post("/api/annotate", content=b'{"text": "\\ud800"}', headers=as_json), 422, "unicode"),
        (client.post("/api/sql", content=iter([b" " * 20_000_001]), headers=as_json), 413, "limit"),
    ):
        assert (response.status_code, message in response.json()["error"]) == (status, True), response.text


def test_documents_concepts_and_evidence(client):
    key = {"id": f"1/{MARKUP}"}
    document = client.get("/api/document", params=key).json()
    cold = document["mentions"][0]
    assert (document["text"][cold["start_char"] : cold["end_char"]], cold["concept_id"]) == ("cold", "ill")
    assert client.get("/api/explain", params={**key, "at": cold["start_char"]}).json()["evidence"]
    assert client.post("/api/explain", json={"text": "A cold, a cough."}).json()["concept_id"] == "ill"
    assert ["Erkältung", "de"] in client.get("/api/concept?id=ill").json()["terms"]
    assert "/api/concordance" in client.get("/openapi.json").json()["paths"]


def test_it_answers_during_a_write_and_then_serves_the_new_data(client, served):
    def zebras():
        return client.get("/api/concordance?q=zebra").json()["hits"], sql(client, "FROM documents").text.count("zebra")

    with store.write(served.db.path):
        assert zebras() == (0, 0)
    served.db.ingest(served.terms("z|zebra|en"), served.documents("A zebra.", name="more"))
    assert zebras() == (1, 1)
    assert [row["concept_id"] for row in client.post("/api/annotate", json={"text": "A zebra."}).json()] == ["z"]
    served.db.remove("more")
    assert zebras() == (0, 0)
