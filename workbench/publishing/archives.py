"""The ZIP files that a browser unpacks: the workbench's code, an edition of a design, and its cards' looks."""

import ast
import string
import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from importlib.metadata import distribution
from pathlib import Path, PurePosixPath

import msgspec

from workbench.bots.learned import weights as weight_files
from workbench.bots.learned.weights import Weights
from workbench.designs import files, folders, images, rulebook_edits, rules_page
from workbench.designs.card_faces import folder_of
from workbench.designs.layouts import assets, fonts, model
from workbench.designs.snapshot import DesignSnapshot
from workbench.designs.sources import sources_of
from workbench.designs.stored import StoredDesign
from workbench.kit.declarations import specs_of
from workbench.kit.errors import InputError
from workbench.playtest import editions

_PACKAGES = ("bots", "designs", "drawing", "engine", "games", "kit", "matches", "playtest")
_MODULES = (
    "__init__.py",
    "browser/*.py",
    *(f"widgets/{name}.py" for name in ("__init__", "failures", "open_piles", "play_state", "requests")),
    *(f"widgets/playtest/{name}.py" for name in ("__init__", "guest", "lobby_pages", "seating")),
)
_SUBSTITUTES = {
    "msgspec/__init__.py": "msgspec_core.py",
    "msgspec/json.py": "msgspec_json.py",
    "msgspec/structs.py": "msgspec_structs.py",
    "workbench/bots/learned/vectors.py": "vectors.py",
    "workbench/designs/layouts/fonts.py": "fonts.py",
    "workbench/designs/pixels.py": "pixels.py",
}
_LIBRARIES = ("lark", "mistune")


@cache
def code() -> bytes:
    """The very files that play on the desktop, with the libraries that they need and those libraries' licences."""
    patterns = [*(f"{package}/**/*.py" for package in _PACKAGES), *_MODULES]
    paths = {
        path.relative_to(files.PACKAGE.parent).as_posix(): path
        for pattern in patterns
        for path in files.PACKAGE.glob(pattern)
    }
    paths |= {name: files.PACKAGE / "browser/substitutes" / own for name, own in _SUBSTITUTES.items()}
    for library in _LIBRARIES:
        for file in distribution(library).files or ():
            if (file.parts[0] == library and file.suffix in (".py", ".lark")) or file.name.startswith(
                "LICENSE"
            ):
                paths[file.as_posix()] = Path(file.locate())
    return files.zipped({name: path.read_bytes() for name, path in sorted(paths.items())})


def edition(snapshot: DesignSnapshot, version: str, weights: Weights | None) -> bytes:
    stored = editions.Edition(
        editions.FORMAT,
        snapshot.name,
        version,
        StoredDesign.of(0, _without_private_columns(snapshot)),
        {name: dict(cards.formats) for name, cards in snapshot.sheets.items()},
    )
    contents = rules_files(snapshot) | {
        editions.FILE: msgspec.json.encode(stored),
        folders.DESIGN_FILE: msgspec.json.encode(
            folders.DesignFile(folders.FORMAT, folders.bundled_name(snapshot.rules))
        ),
    }
    if page := rules_page.path_of(snapshot):
        contents[folders.RULES_PAGE] = page.read_bytes()
    if weights:
        contents[folders.WEIGHTS] = weight_files.encode(weights)
    return files.zipped(dict(sorted(contents.items())))


def looks(snapshot: DesignSnapshot) -> bytes:
    """Pictures go as the data addresses that a page shows, and fonts as the shapes of the letters in use."""
    folder, contents = folder_of(snapshot), {}
    for _, name, places in snapshot.image_cells():
        contents[name] = images.address_of(name, places).encode()
    for name in _pictures_in_layout(snapshot):
        contents[name] = images.address_of(name, [folder]).encode()
    for kind, pixels in (("art", images.ON_SCREEN), ("icons", images.AS_ICON)):
        for path in assets.listed([folder], kind).values():
            contents[f"{kind}/{path.name}"] = images.address_of(path.name, [path.parent], pixels).encode()
    if (layout := model.read(folder)) != model.Layout():
        contents[model.FILE] = msgspec.json.encode(layout)
        cells = (
            str(cell) for cards in snapshot.sheets.values() for row in cards.rows for cell in row.values()
        )
        text = "".join([string.printable, *cells, *(element.text for element in _elements(snapshot))])
        for name, path in assets.listed([folder], "fonts").items():
            if any(element.font == name for element in _elements(snapshot)):
                contents[f"fonts/{path.name}"] = msgspec.json.encode(
                    fonts.glyphs_of(path, text + text.title())
                )
    names = {name: PurePosixPath(name.replace("\\", "/")).as_posix() for name in contents}
    return files.zipped(
        {
            names[name]: data
            for name, data in sorted(contents.items())
            if data and files.is_within(names[name])
        }
    )


def _elements(snapshot: DesignSnapshot) -> list[model.Element]:
    layout = model.read(folder_of(snapshot))
    return [*(element for front in layout.fronts for element in front.elements), *layout.back]


def _pictures_in_layout(snapshot: DesignSnapshot) -> set[str]:
    columns = {element.column for element in _elements(snapshot) if element.kind == "art"}
    return {
        str(row.get(column, ""))
        for cards in snapshot.sheets.values()
        for row in cards.rows
        for column in columns
    }


def _without_private_columns(snapshot: DesignSnapshot) -> DesignSnapshot:
    """A column that neither the rules nor the layout uses may hold the designer's notes."""
    used = {front.column for front in model.read(folder_of(snapshot)).fronts}
    used |= {
        name for each in _elements(snapshot) for name in (each.column, each.colour_column, each.shown_column)
    }
    sheets = {}
    for name, cards in snapshot.sheets.items():
        keys = used | specs_of(snapshot.schema.sheets[name]).keys()
        sheets[name] = replace(
            cards, rows=tuple({key: row[key] for key in row if key in keys} for row in cards.rows)
        )
    return replace(snapshot, sheets=sheets)


def rules_files(snapshot: DesignSnapshot) -> dict[str, bytes]:
    sources = sources_of(snapshot.rules)
    if (text := rulebook_edits.text_of(snapshot)) is not None:
        sources[folders.RULEBOOK] = text.encode()
    if not sources and not folders.bundled_name(snapshot.rules):
        raise InputError(
            f"The text of {snapshot.rules.__name__} cannot be found. Save the design, and publish that."
        )
    own = {PurePosixPath(name).parts[0].removesuffix(".py") for name in sources}
    for name, source in sources.items():
        for line, module in _imports_in(source) if name.endswith(".py") else ():
            if module not in {*sys.stdlib_module_names, *own, *_LIBRARIES, "workbench", "msgspec"}:
                raise InputError(
                    f"{name}, line {line}: a published game cannot import {module}, which a browser lacks. "
                    "Keep to workbench.kit and Python's own library."
                )
    return sources


def _imports_in(source: bytes) -> Iterator[tuple[int, str]]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from ((node.lineno, alias.name.partition(".")[0]) for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.lineno, (node.module or "").partition(".")[0]
