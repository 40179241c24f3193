"""A Google Sheet, by the link that it is shared with. Only Google's own export address is ever asked."""

import re
from email.message import Message
from http.client import HTTPException
from urllib import error, request
from urllib.parse import urlsplit

from workbench.designs.sheets.grids import LARGEST_FILE
from workbench.kit.errors import InputError

SERVER = "https://docs.google.com"
_LINK = re.compile(
    r"https?://docs\.google\.com/spreadsheets/(?:u/\d+/)?d/(e/)?([\w-]{10,200})([/?#]\S*)?", re.ASCII
)
_SECONDS = 20
_PRIVATE = (
    "That Google Sheet is private. In it, press Share, and under General access choose Anyone with the link. "
    "Or download it as XLSX, and bring the file."
)


def is_link(text: str) -> bool:
    return bool(re.fullmatch(r"https?://\S+", text.strip()))


def export_address(link: str) -> str:
    """A link to one worksheet gives that as CSV, and any other the whole workbook."""
    if not (found := _LINK.fullmatch(link.strip())):
        raise InputError(
            "That is not the link of a Google Sheet. Copy it from the sheet's Share button, or bring a file."
        )
    is_published, key, rest = found.groups("")
    worksheet = re.search(r"[?#&]gid=(\d+)", rest)
    wanted = f"csv&gid={worksheet[1]}" if worksheet else "xlsx"
    path = f"e/{key}/pub?output=" if is_published else f"{key}/export?format="
    return f"{SERVER}/spreadsheets/d/{path}{wanted}"


def download(link: str) -> tuple[str, bytes]:
    """Its name as a file, and its contents."""
    address = export_address(link)
    try:
        with request.urlopen(address, timeout=_SECONDS) as response:
            headers: Message = response.headers
            is_sign_in = (
                headers.get_content_type() == "text/html" or "ServiceLogin" in urlsplit(response.url).path
            )
            data = response.read(LARGEST_FILE + 1)
            if len(data) <= LARGEST_FILE and response.length:
                raise HTTPException("the download stopped half way")
    except error.HTTPError as refusal:
        gone = "There is no Google Sheet, or no such worksheet, at that link. Copy the link again."
        busy = f"Google Sheets did not give the sheet (error {refusal.code}). Try again in a minute."
        raise InputError(
            {401: _PRIVATE, 403: _PRIVATE, 400: gone, 404: gone, 410: gone}.get(refusal.code, busy)
        ) from None
    except (OSError, HTTPException):
        raise InputError(
            "Google Sheets cannot be reached. Check the network, or bring the sheet as a file."
        ) from None
    if is_sign_in:
        raise InputError(_PRIVATE)
    return (headers.get_filename() or "Google Sheet")[:200], data
