"""A site's files. Most are named by their content, so a browser may keep them for good."""

import gzip
import hashlib
import json
from collections.abc import Mapping
from functools import lru_cache
from html import escape
from pathlib import PurePosixPath
from string import Template
from typing import Any

from workbench.bundles import LOBBY_STYLES, SEAT_STYLES, STATIC, script, styles
from workbench.designs.snapshot import DesignSnapshot
from workbench.publishing.runtime import Runtime

LISTING = "site.json"
FORMAT = 1
_NOTICE = """This site runs on Pyodide (Mozilla Public License 2.0), which contains Python (PSF License).
Its source is at https://github.com/pyodide/pyodide. The licences of lark and mistune are in the ZIP named code.
"""


@lru_cache(maxsize=1)
def _compressed(data: bytes) -> bytes:
    return gzip.compress(data, 6, mtime=0)


def site_files(
    snapshot: DesignSnapshot,
    runtime: Runtime,
    archives: Mapping[str, bytes],
    editions: Mapping[str, bytes],
    facts: Mapping[str, Any],
) -> dict[str, bytes]:
    """`editions` are by digest, the current one last. `facts` go to the browser's Python."""
    contents: dict[str, bytes] = {}

    def add(name: str, data: bytes) -> str:
        path = PurePosixPath(name)
        named = f"{path.stem}-{hashlib.sha256(data).hexdigest()[:10]}{path.suffix}"
        contents[named] = data
        return named

    # Not every host compresses WebAssembly, or knows the type of an .mjs file.
    parts = {
        "pyodide.js": runtime["pyodide.mjs"],
        "python.js": runtime["pyodide.asm.mjs"],
        "python.bin": _compressed(runtime["pyodide.asm.wasm"]),
        "library.zip": runtime["python_stdlib.zip"],
        "site.css": styles(*dict.fromkeys([*LOBBY_STYLES, *SEAT_STYLES, "site/site.css"])).encode(),
        "seat.js": script("playtest/seat.js").encode(),
        **{f"{name}.js": script(f"site/{name}.js").encode() for name in ("lobby", "page", "worker")},
        **archives,
    }
    named = {name: add(name, data) for name, data in parts.items()}
    by_digest = {digest: add("edition.zip", data) for digest, data in editions.items()}
    needed = [*named.values(), [*by_digest.values()][-1]]
    manifest = {
        "files": named,
        "editions": by_digest,
        "sizes": {name: len(contents[name]) for name in needed},
        "lock": {"info": json.loads(runtime["pyodide-lock.json"])["info"], "packages": {}},
        "facts": facts,
    }
    page = Template((STATIC / "site/index.html").read_text(encoding="utf-8")).substitute(
        title=escape(snapshot.title),
        blurb=escape(snapshot.blurb),
        manifest=escape(json.dumps(manifest)),
        styles=named["site.css"],
        script=named["page.js"],
    )
    offline = f"const FILES = {json.dumps(list(contents))};\n{script('site/offline.js')}"
    contents |= {"offline.js": offline.encode(), "NOTICE.txt": _NOTICE.encode(), ".nojekyll": b""}
    contents["index.html"] = page.encode()
    return contents | {LISTING: json.dumps({"format": FORMAT, "files": list(contents)}, indent=1).encode()}
