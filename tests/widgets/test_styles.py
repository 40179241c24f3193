"""All widgets' CSS lands on one page, so a class must mean one thing."""

import re
from collections import defaultdict

from workbench.bundles import STATIC


def test_no_two_files_style_the_same_class():
    files = defaultdict(set)
    for path in STATIC.rglob("*.css"):
        for name in re.findall(r"^(?:\.wb-root )?\.(wb-[\w-]+) \{", path.read_text(encoding="utf-8"), re.M):
            files[name].add(path.name)
    assert len(files) > 100 and {name: found for name, found in files.items() if len(found) > 1} == {}
