"""Schemathesis, on every route that the server describes. `HOLECARD_FUZZ=10` runs it longer."""

import json
import os
import subprocess
import sys

from serving import HOST_KEY, TableClient

EXAMPLES = 10 * int(os.environ.get("HOLECARD_FUZZ", 1))
_HOSTS = ("/api/tables", "/api/import", "/api/practice", "/api/tables/{table_id}/gm")


def test_no_request_gets_a_server_error(own_server, tmp_path, warm_cache):
    server = own_server()
    table, spare = TableClient(server, "Mira", "Kes"), TableClient(server)
    table.do("GM", "npcs", which="ferryman")
    secret = table.get("GM", "export").json()["seats"][-1]["secrets"][0]["id"]
    game = table.check("Mira", "Kes")["games"][0]["id"]
    # With real ids and tokens, requests get past the door and into the rules.
    ids = {"table_id": table.id, "game": game, "seat": table.seat("Kes"), "secret": secret}
    settings = f"""
        [parameters]
        {"".join(f"{name} = {json.dumps(value)}{chr(10)}" for name, value in ids.items())}
        [auth.openapi.bearer]
        bearer = "{table.tokens["GM"]}"
        [[operations]]
        include-path = "/api/tables/{{table_id}}/remove"
        parameters = {{ table_id = "{spare.id}" }}
        headers = {{ Authorization = "Bearer {spare.tokens["GM"]}" }}
        [[operations]]
        include-path = "/api/tables/{{table_id}}/seats/{{seat}}/remove"
        parameters = {{ table_id = "{table.id}", seat = "{table.seat("Old Osk")}" }}
        [[operations]]
        include-path-regex = "/(odds/rules|papers/audit|papers/sheets)/"
        parameters = {{ table_id = "{table.id}", game = "folly" }}
        [[operations]]
        include-path = {json.dumps(_HOSTS)}
        headers = {{ Authorization = "Bearer {HOST_KEY}" }}
    """
    (tmp_path / "schemathesis.toml").write_text(settings)
    flags = "--checks not_a_server_error --phases coverage,fuzzing --seed 1 --no-color"
    flags += f" --max-examples {EXAMPLES} --request-timeout 120 --suppress-health-check all"
    ran = subprocess.run(
        [
            sys.executable,
            "-m",
            "schemathesis.cli",
            "run",
            f"{server.url}/openapi.json",
            *flags.split(),
        ],
        cwd=tmp_path,
        env=os.environ | {"NO_PROXY": "127.0.0.1", "no_proxy": "127.0.0.1"},
        capture_output=True,
        encoding="utf-8",
    )
    print(ran.stdout)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    assert table.get("GM", "records").is_success
