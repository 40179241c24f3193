"""A text sheet's bytes and its text. Excel saves CSV in the computer's code page, and does not say which."""

import codecs
from contextlib import suppress

from workbench.designs.sheets.grids import UnsafePatchError
from workbench.kit.errors import InputError

USUAL = "cp1252"
CODE_PAGES = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "cp932": "Japanese",
    "gbk": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp949": "Korean",
    "mac-roman": "Western European, old Mac",
}
_MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
_CURE = 'choose its encoding on the Import page, or give it as in --encoding cp1250 or encoding="cp1250"'
GUESSED = f"It is not UTF-8, so it is read as Windows-1252. If letters look wrong, {_CURE}."


class WrongEncodingError(InputError):
    pass


def checked_name(encoding: str | None) -> str:
    """Python's name for an encoding, or nothing for none."""
    if not encoding:
        return ""
    try:
        "a".encode(encoding)
        return codecs.lookup(encoding).name
    except (LookupError, ValueError, TypeError):
        usual = ", ".join(f"{name} ({script})" for name, script in CODE_PAGES.items())
        raise InputError(
            f"There is no encoding called {str(encoding)[:40]!r}. Usual ones are {usual}."
        ) from None


def decode(data: bytes, place: str, chosen: str = "") -> tuple[str, bytes, str]:
    """The text, its byte-order mark and its encoding. `chosen` is for a file that is not in Unicode."""
    mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
    for encoding in [_MARKS[mark]] if mark else ["utf-8", chosen or USUAL]:
        try:
            text = data[len(mark) :].decode(encoding)
        except UnicodeError as error:
            if not mark and encoding == (chosen or USUAL) and b"\0" not in data:
                line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
                raise WrongEncodingError(
                    f"{place}, line {line}: this is neither UTF-8 nor {chosen or 'Windows-1252'}. "
                    f"Save it as UTF-8, or {_CURE}."
                ) from None
            continue
        if "\0" not in text:
            return text, mark, encoding
        if encoding == "utf-8" and "\n" in text[: text.index("\0")]:
            line = text.count("\n", 0, text.index("\0")) + 1
            raise InputError(
                f"{place}, line {line}: it holds a NUL character. Remove it, or save a sheet as XLSX."
            )
    raise InputError(f"{place} is not a text file or a workbook. Save the sheet as XLSX, or as CSV in UTF-8.")


def encode_like(text: str, data: bytes, place: str, chosen: str) -> bytes:
    """The edited text of a file, in the encoding of its `data`."""
    old, mark, encoding = decode(data, place, chosen)
    try:
        return mark + text.encode(encoding)
    except UnicodeEncodeError as error:
        letter = text[error.start]
    # Saving in another encoding would make a wrong guess permanent.
    for other in CODE_PAGES if encoding == USUAL and not chosen else ():
        with suppress(UnicodeError):
            if letter.encode(other) and data.decode(other) != old:
                raise InputError(
                    f"{place} is read as Windows-1252, which has no {letter!r}, and may really be {other} "
                    f"({CODE_PAGES[other]}). Nothing is saved, as its letters could be spoilt. Choose the "
                    f'encoding on the Import page, or call design.set_encoding("{other}"), and save again.'
                )
    raise UnsafePatchError(f"its encoding, {encoding}, has no {letter!r}")
