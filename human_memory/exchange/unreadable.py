"""Files that people try to import and that no reader takes, with what to do instead."""

from __future__ import annotations

from .files import File

_DOCUMENT = "a web page or a document. Save it as plain text or Markdown"
_WORKBOOK = "a workbook. Save it as CSV UTF-8"
_ARCHIVE = "an archive other than a zip. Unpack it and import the folder"
_BY_SUFFIX = {
    **dict.fromkeys((".doc", ".docx", ".odt", ".pages", ".epub"), _DOCUMENT),
    **dict.fromkeys((".xls", ".xlsx", ".xlsm", ".ods", ".numbers"), _WORKBOOK),
    **dict.fromkeys((".tar", ".gz", ".tgz", ".bz2", ".xz", ".zst", ".7z", ".rar"), _ARCHIVE),
    **dict.fromkeys((".png", ".jpg", ".jpeg", ".heic", ".webp"), "a picture. Copy its text out"),
}
_MARKUP = (b"<!doctype", b"<html", b"<?xml", b"{\\rtf", b"%pdf")
_BEFORE_MARKUP = b"\xef\xbb\xbf\xff\xfe \t\r\n"  # byte-order marks and space


def advice(file: File, head: bytes) -> str | None:
    """What the file is, and how to make it readable. None if a reader may know it."""
    is_markup = head.replace(b"\0", b"").lstrip(_BEFORE_MARKUP).lower().startswith(_MARKUP)
    return _BY_SUFFIX.get(file.suffix) or (_DOCUMENT if is_markup else None)
