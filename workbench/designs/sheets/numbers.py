"""Numbers as people write them."""

import re

from workbench.kit.errors import InputError

_PLAIN = re.compile(r"[+-]?(\d+(?:\.\d*)?|\.\d+)([eE][+-]?\d+)?")
_DECIMAL_COMMA = re.compile(r"[+-]?\d+,\d+")
_EITHER = re.compile(r"[+-]?[1-9]\d{0,2}([.,])\d{3}")
_GROUPED = re.compile(r"([+-]?[1-9]\d{0,2}([., '’\u00a0\u202f])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")


def looks_numeric(text: str) -> bool:
    text = text.replace("−", "-")
    return bool(_PLAIN.fullmatch(text) or _DECIMAL_COMMA.fullmatch(text) or _GROUPED.fullmatch(text))


def has_decimal_comma(text: str) -> bool:
    """Whether the text has a comma that must be a decimal mark, not a thousands separator."""
    return (
        "," in text and bool(_DECIMAL_COMMA.fullmatch(text.replace("−", "-"))) and not _EITHER.fullmatch(text)
    )


def plainly(text: str, decimal_comma: bool, separator: str) -> str:
    """A number with a point and no grouping. Any other text comes back as it is."""
    if text.isdigit():
        return text
    signed = text.replace("−", "-")
    if found := _EITHER.fullmatch(signed):
        doubtful = (
            not decimal_comma if found[1] == "," else bool(separator) and (decimal_comma or separator == ";")
        )
        if doubtful:
            whole, fraction = signed.replace(found[1], ""), f"{float(signed.replace(',', '.')):g}"
            raise InputError(
                f"{text!r} may mean {whole} or {fraction}. Write {whole}, or give it more or fewer than three decimals."
            )
        return signed.replace(",", ".")
    if found := _GROUPED.fullmatch(signed):
        return found[1].replace(found[2], "") + (f".{found[3]}" if found[3] else "")
    return signed.replace(",", ".") if looks_numeric(signed) else text


def number_of(plain: str) -> int | float | None:
    if not _PLAIN.fullmatch(plain) or not abs(number := float(plain)) < 1e15:
        return None
    return int(number) if number.is_integer() else number
