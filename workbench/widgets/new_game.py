"""Starting a game: a sheet, a template, and which column is which."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any

from workbench.bundles import script, styles
from workbench.designs import files, folders, library, scaffold, templates
from workbench.designs.rulebooks import scripts
from workbench.designs.snapshot import BadCellsError, CardMaker, DesignSnapshot
from workbench.designs.starting import Fitting
from workbench.kit.errors import InputError, WorkbenchError
from workbench.kit.rulebook.program import words_in
from workbench.reloading.from_files import try_out
from workbench.widgets.base import Widget
from workbench.widgets.failures import face_or_name
from workbench.widgets.requests import request
from workbench.widgets.sheet_state import Upload, menus_state

_FACES = 8
_MOST_PROBLEMS = 8


@lru_cache(maxsize=16)
def _template(name: str) -> DesignSnapshot:
    return folders.read_design(templates.folder_of(name))


class NewGame(Widget):
    """`link_to` gives the address of a new game's editor, on a dashboard."""

    _esm = script("home/new_game.js")
    _css = styles("sheets/sheet.css", "home/new_game.css")

    def __init__(self, link_to: Callable[[str], str] | None = None, for_visitors: bool = False) -> None:
        super().__init__(for_visitors)
        self._link_to, self._template = link_to, ""
        self._upload: Upload | None = None
        self._worksheet, self._columns, self._as_numbers = "", dict[str, str](), tuple[str, ...]()
        self._made: dict[str, str] = {}
        self.state = {"templates": []}

    @request
    def shown(self, visible: bool) -> None:
        """The templates are read only once someone looks."""
        if visible:
            self._show()

    @request
    def upload_sheet(self, name: str, data: bytes) -> None:
        self._use(Upload(name[:200], data))

    @request
    def paste_sheet(self, text: str) -> None:
        self._use(Upload.pasted(text))

    @request
    def drop_sheet(self) -> None:
        self._use(None)

    @request
    def decode_as(self, encoding: str) -> None:
        self._use(self._upload and replace(self._upload, encoding=encoding))

    @request
    def use_template(self, name: str) -> None:
        """What the designer has said of columns that it has too still holds."""
        self._template = templates.folder_of(name).name
        fields = _template(self._template).columns("cards")
        self._columns = {key: heading for key, heading in self._columns.items() if key in fields}
        self._as_numbers = tuple(key for key in self._as_numbers if key in fields)
        self._show()

    @request
    def read_as(self, worksheet: str, columns: dict[str, str]) -> None:
        self._as_numbers = tuple(
            key
            for key in self._as_numbers
            if columns.get(key) == self._columns.get(key) and worksheet == self._worksheet
        )
        self._worksheet, self._columns = worksheet, columns
        self._show()

    @request
    def read_as_numbers(self, field: str) -> None:
        self._as_numbers += (field,) * (field not in self._as_numbers)
        self._show()

    @request
    def create(self, title: str) -> dict[str, str]:
        """Asked twice, it makes one game."""
        if not self._made:
            title, fitting = library.checked_title(title), self._fitting(self._template)
            if fitting and fitting.unmatched:
                raise InputError(f"Say which column is {fitting.unmatched[0]}, or that there is none.")
            folder = library.free_folder(title)
            scaffold.new_rulebook_design(
                folder, fitting.design if fitting else _template(self._template), title
            )
            library.add(folder)
            self._made = {
                "folder": files.shown(folder),
                "link": self._link_to(folder.name) if self._link_to else "",
            }
        return self._made

    def _use(self, upload: Upload | None) -> None:
        if upload is not None:
            upload.encoding_menu()  # a file that cannot be read leaves the last one in place
        self._upload, self._worksheet, self._columns, self._as_numbers = upload, "", {}, ()
        self._show()

    def _fitting(self, template: str) -> Fitting | None:
        if not template:
            raise InputError("Choose a kind of game first.")
        if self._upload is None:
            return None
        is_chosen = template == self._template
        columns, as_numbers = (self._columns, self._as_numbers) if is_chosen else ({}, ())
        return Fitting(
            _template(template),
            self._upload.book,
            self._worksheet,
            columns,
            as_numbers,
            template == templates.FREE_TABLE,
        )

    def _show(self) -> None:
        self._made = {}
        state: dict[str, Any] = {
            "templates": [self._entry(name) for name in templates.templates()],
            "template": self._template,
            "place": self._upload.place if self._upload else "",
            **(self._upload.encoding_menu() if self._upload else {}),
            "worksheet": self._worksheet,
            "corrections": self._columns,
            **menus_state([], []),
            **{key: [] for key in ("worksheets", "problems", "warnings", "faces", "conversions")},
        }
        try:
            if self._upload:
                state["worksheets"] = self._upload.book.worksheets
            if self._template:
                self._add_reading(state)
        except WorkbenchError as error:
            found = error.problems if isinstance(error, BadCellsError) else [self.explain(error)]
            state["problems"] = found[:_MOST_PROBLEMS] + [f"and {len(found) - _MOST_PROBLEMS:,} more"] * (
                len(found) > _MOST_PROBLEMS
            )
        self.state = state

    def _entry(self, name: str) -> dict[str, Any]:
        template, lacking = _template(name), None
        try:
            lacking = fitting.unmatched if (fitting := self._fitting(name)) else None
        except InputError:
            lacking = None
        return {"name": name, "title": template.title, "about": template.blurb, "lacking": lacking}

    def _add_reading(self, state: dict[str, Any]) -> None:
        """As much as can be shown, however far the reading gets."""
        design = _template(self._template)
        if fitting := self._fitting(self._template):
            table = fitting.table
            state |= menus_state(fitting.specs, [table]) | {
                "worksheet": table.grid.name,
                "unmatched": fitting.unmatched,
            }
            for field in (field for field in state["fields"] if field["name"] in fitting.stats):
                is_text = fitting.specs[field["name"]].kind == "text"
                field |= {
                    "is_open": field["name"] in fitting.unmatched,
                    "none": "None" if is_text else "None: 0 for every card",
                }
            state["conversions"] = [
                {
                    "field": key,
                    "heading": table.labels[table.mapping[key]],
                    "samples": fitting.conversions(key, cells[:4]),
                }
                for key, cells in fitting.cells_without_numbers().items()
            ]
            # Until the designer agrees to them, the faces show what the conversions would give.
            design = replace(
                fitting, as_numbers=(*fitting.as_numbers, *fitting.cells_without_numbers())
            ).design
            state["warnings"] = [*design.sheets["cards"].warnings, *_missing_words(design)]
        maker, names = CardMaker(design), design.names
        shown = dict.fromkeys(names[at * len(names) // _FACES] for at in range(_FACES))
        texts = [text for row in design.sheets["cards"].rows if (text := str(row["ability"]))]
        book = design.rulebook
        state |= {
            "faces": [face_or_name(design, maker.linked(name))[0] for name in shown],
            "cards": len(names),
            "texts": len(texts),
            "understood": sum(not scripts.reading_of(book, text, names).error for text in texts)
            if book
            else 0,
        }
        try_out(design)
        state["is_ready"] = not (state["conversions"] or state.get("unmatched"))


def _missing_words(design: DesignSnapshot) -> list[str]:
    listed = design.rulebook.names.listed_words if design.rulebook else {}
    rows = design.sheets["cards"].rows
    return [
        f"No card's {column} is {' or '.join(words)}, which these rules speak of. Change either in the editor."
        for column, words in listed.items()
        if words
        and column != "keywords"
        and not any(set(words) & set(words_in(str(row[column]))) for row in rows)
    ]
