"""What a server needs of the operating system, where its defaults fall short."""

import mimetypes
import sys

_OPEN_FILES = 4096
"""A visitor takes about 16, and macOS allows 256 in all."""
_TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def prepare_process() -> None:
    # On Windows, Python reads these from the registry, where other programs set .js to text/plain.
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if most == resource.RLIM_INFINITY else min(_OPEN_FILES, most)
        if allowed != resource.RLIM_INFINITY and allowed < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
