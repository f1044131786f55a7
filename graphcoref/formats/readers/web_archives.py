"""Web pages inside containers: a browser's MHTML file, and a crawler's WARC."""

import email
import email.policy
import io
from collections.abc import Iterator
from email.message import Message
from typing import Any

from warcio.archiveiterator import ArchiveIterator

from graphcoref.data import limits
from graphcoref.errors import InputError
from graphcoref.formats.readers.html import page_records
from graphcoref.formats.readers.record import ReadOptions, Record
from graphcoref.formats.sources import File, reading_as

_PAGE_TYPES = ("text/html", "application/xhtml+xml")


def read_mhtml(file: File, options: ReadOptions) -> list[Record]:
    """The page itself, without its frames and pictures."""
    with reading_as("MHTML", file):
        message = email.message_from_bytes(
            file.data.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=email.policy.default
        )
        part = message.get_body(("html",))
        if part is None or "Message-ID" in message:
            raise InputError(
                f"{file.source}: this is mail, or holds no web page. Save it as .html or .txt."
            )
        data: Any = part.get_payload(decode=True)
        url = str(part.get("Content-Location", ""))
    page = File(file.source, file.name, lambda: data)
    return page_records(page, charset=part.get_content_charset(), url=_web_address(url))


def read_warc(file: File, options: ReadOptions) -> Iterator[Record | InputError]:
    """Each page that was fetched with success. Pictures, scripts and redirects are passed over."""
    number = 0
    try:
        for number, (url, header, data) in enumerate(_fetched_pages(file), 1):
            yield from _page(file, number, url, header.get_content_charset(), data)
    except InputError as error:  # the pages before the fault are good
        yield error
    else:
        if not number:
            yield InputError(f"{file.source}: it holds no web pages. Give a crawl of HTML pages.")


def _fetched_pages(file: File) -> Iterator[tuple[str, Message, bytes]]:
    size = 0
    with reading_as("WARC", file):
        for record in ArchiveIterator(io.BytesIO(file.data)):
            http, header = record.http_headers, Message()
            header["Content-Type"] = (http or record.rec_headers).get_header("Content-Type", "")
            is_fetched = record.rec_type == "resource" or (
                record.rec_type == "response" and http and http.get_statuscode() == "200"
            )
            is_page = is_fetched and header.get_content_type() in _PAGE_TYPES
            data = record.content_stream().read(limits.PROSE_BYTES + 1) if is_page else b""
            size += len(data)
            file.check_expansion(size)
            record.raw_stream.read()
            if record.raw_stream.limit:
                raise InputError(f"{file.source}: its last record is cut off. Copy it again.")
            if is_page:
                yield record.rec_headers.get_header("WARC-Target-URI"), header, data


def _page(
    file: File, number: int, url: str, charset: str | None, data: bytes
) -> list[Record] | list[InputError]:
    page = File(f"{file.source}, page {number}", f"{file.name}-{number}", lambda: data)
    try:
        page.check_size(limits.PROSE_BYTES)
        return page_records(page, charset=charset, url=_web_address(url))
    except InputError as error:
        return [error]


def _web_address(url: str | None) -> str | None:
    return url if url and url.startswith(("http://", "https://")) else None
