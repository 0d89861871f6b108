"""The page is small to fetch, and its felt moves without the help of a phone's main thread."""

import re
from importlib.resources import files

STATIC = files("holecard.web") / "static"


def test_static_files_are_compressed_for_those_who_ask(server):
    for encoding in ("gzip", "identity"):
        answer = server.call("GET", "/static/table.js", headers={"Accept-Encoding": encoding})
        assert answer.headers.get("Content-Encoding", "identity") == encoding
        assert answer.content == (STATIC / "table.js").read_bytes()
        again = {"Accept-Encoding": encoding, "If-None-Match": answer.headers["ETag"]}
        assert server.call("GET", "/static/table.js", headers=again).status_code == 304


def test_the_felt_animates_only_position_size_and_opacity():
    sheets = ("pieces", "felt", "check", "match")
    css = "".join((STATIC / "css" / f"{name}.css").read_text("utf-8") for name in sheets)
    transitions = ",".join(re.findall(r"transition: ([^;]+)", css)).split(",")
    keyframes = "".join(re.findall(r"@keyframes .*", css))
    animated = {each.split()[0] for each in transitions} | {*re.findall(r"([\w-]+):", keyframes)}
    assert animated - {"none"} == {"transform", "translate", "rotate", "scale", "opacity"}
