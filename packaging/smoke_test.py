"""Try an installed or bundled `amem` outside the checkout: each of its processes and models,
its resources and its window.

    python3 packaging/smoke_test.py PATH/TO/amem
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

HISTORY = Path(__file__).resolve().parent.parent / "resources" / "sample" / "history.jsonl"
_SECONDS = 600


class Amem:
    def __init__(self, program: Path, home: str) -> None:
        self._program, self._home = program, home

    def output(self, *arguments: str, given: str = "") -> str:
        print("amem", *arguments, flush=True)
        return subprocess.check_output(
            [self._program, *arguments],
            input=given,
            cwd=self._home,
            env=os.environ | {"AMEM_HOME": self._home, "AMEM_VAULT": f"{self._home}/vault"},
            encoding="utf-8",
            timeout=_SECONDS,
        )

    def json(self, *arguments: str) -> Any:
        return json.loads(self.output(*arguments, "--json"))


def try_out(amem: Amem) -> None:
    turns = amem.json("import", str(HISTORY))["added"]
    expect(amem.json("status")["links"] > 0, "links between the drafts")
    found = amem.json("search", "sourdough starter", "--rerank", "earm")
    expect(found["judged"] > 0 and found["hits"], "reranked hits")
    counted = amem.json("workspace", "sql", "SELECT count(*) FROM turns")
    expect(int(counted["rows"][0][0]) == turns, "every turn in SQL")
    client = {"name": "smoke test", "version": "1"}
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client}
    request = {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": hello}
    expect("serverInfo" in amem.output("mcp", given=f"{json.dumps(request)}\n"), "an MCP server")
    amem.output("check")
    expect(amem.output("bench", "sample-map").strip() == "drawn", "a new map of the sample")


def expect(outcome: object, what: str) -> None:
    if not outcome:
        sys.exit(f"Expected {what}.")


def main(program: str) -> None:
    with tempfile.TemporaryDirectory() as home:
        amem = Amem(Path(program).absolute(), home)
        try:
            try_out(amem)
        finally:
            amem.output("stop")
    print("It works.")


if __name__ == "__main__":
    main(*sys.argv[1:2])
