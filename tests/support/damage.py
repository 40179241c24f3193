"""Seeded damage to files: to their bytes, and to their structure."""

import io
import json
import re
import zipfile

MARKUP = '"><script>alert(1)</script>'
ODD_TEXTS = [
    "",
    " ",
    MARKUP,
    "../x",
    "\0",
    "\n",
    "=1+1",
    "²",
    "٣",
    "1e999",
    "nan",
    "-1",
    "9" * 5000,
    "{0}",
    "é",
]
ODD_NUMBERS = [-1, 0, 1, 3, 999, 10**6, 2**31, 2**63, -(2**63), 10**30, 0.5, 1e308, -1e308, 1e-320]
ODD_VALUES = [*ODD_TEXTS, *ODD_NUMBERS, None, True, [], {}, [[]], {"part": -1}, {"part": 0}]


def in_bytes(dice, data):
    at, size = dice.randrange(len(data) + 1), dice.choice([1, 1, 4, 40])
    odd = dice.choice([*ODD_TEXTS, '"', ",", ";", "\t", "\r", "[" * 3000]).encode()
    return dice.choice(
        [
            data[:at],
            data[:at] + data[at + size :],
            data[:at] + dice.randbytes(size) + data[at + size :],
            data[:at] + odd + data[at:],
            data[: at + size] + data[at:],
        ]
    )


def in_words(dice, data):
    """One word is lost, or gives way to another of the text or to an odd value."""
    words = re.split(rb"(?<=\s)", data)
    odd = str(dice.choice([*ODD_TEXTS, *ODD_NUMBERS])).encode() + b" "
    at = dice.randrange(len(words))
    words[at] = dice.choice([b"", odd, dice.choice(words), dice.choice(words), words[at] * 2])
    return b"".join(words)


def in_json(dice, data):
    """Each kind of place is as likely as any other, however many there are of it."""
    document, kinds = json.loads(data), {}

    def gather(node, kind):
        for key in node if isinstance(node, dict) else range(len(node)):
            inner = (*kind, node.get("type"), key) if isinstance(node, dict) else (*kind, "")
            kinds.setdefault(inner, []).append((node, key))
            if isinstance(node[key], dict | list):
                gather(node[key], inner)

    gather(document, ())
    places = dice.choice(list(kinds.values()))
    node, key = dice.choice(places)
    other, its_key = dice.choice(places)
    if dice.random() < 0.1:
        del node[key]
    else:
        alike = ODD_TEXTS if isinstance(node[key], str) else ODD_NUMBERS
        node[key] = dice.choice(dice.choice([alike, alike, ODD_VALUES, [other[its_key]]]))
    return json.dumps(document).encode()


def in_zip(dice, data):
    """The archive stays whole, and one of its parts is damaged or lost."""
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(out, "w") as copy:
        names = archive.namelist()
        chosen = dice.choice([*names, *[name for name in names if re.search("sheet|content|book", name)] * 3])
        for name in names:
            if name != chosen:
                copy.writestr(name, archive.read(name))
            elif dice.random() > 0.05:
                copy.writestr(name, dice.choice([in_bytes, in_xml, in_xml])(dice, archive.read(name)))
    return out.getvalue()


def in_xml(dice, data):
    values = list(re.finditer(rb'(?<==")[^"]*|(?<=>)[^<]+|<[^>]*>', data))
    if not values:
        return data
    found = dice.choice(values)
    odd = str(dice.choice([*ODD_TEXTS, *ODD_NUMBERS, "A0", "XFD1048576", "A1:XFD1048576", "s", "e", "d"]))
    return data[: found.start()] + dice.choice([odd.encode(), dice.choice(values)[0]]) + data[found.end() :]
