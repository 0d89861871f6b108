"""The page is small to fetch."""

from importlib.resources import files

STATIC = files("holecard.page") / "static"


def test_static_files_are_compressed_for_those_who_ask(server):
    for encoding in ("gzip", "identity"):
        answer = server.call("GET", "/static/table.js", headers={"Accept-Encoding": encoding})
        assert answer.headers.get("Content-Encoding", "identity") == encoding
        assert answer.content == (STATIC / "table.js").read_bytes()
        again = {"Accept-Encoding": encoding, "If-None-Match": answer.headers["ETag"]}
        assert server.call("GET", "/static/table.js", headers=again).status_code == 304
