"""Articles saved in each container, and what reading them gives."""

import io
import zlib

import docx

from graphcoref.formats import read_documents


def read(path, content, **options):
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return read_documents(path, **options).documents


def as_docx(paragraphs):
    document, buffer = docx.Document(), io.BytesIO()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    document.save(buffer)
    return buffer.getvalue()


def as_rtf(paragraphs):
    body = "".join(f"{paragraph}\\par\r\n" for paragraph in paragraphs)
    body = "".join(sign if sign.isascii() else f"\\u{ord(sign)}?" for sign in body)
    return f"{{\\rtf1\\ansi{{\\fonttbl{{\\f0 Arial;}}}}\\f0 {body}}}\r\n\0".encode()


def as_html(paragraphs):
    return "<html><body><article>" + "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)


def as_pdf(*pages):
    """A page is a list of lines, or its content stream."""
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>".encode(),
        b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
    ]
    for page in pages:
        if not isinstance(page, bytes):
            shown = "".join(f"<{line.encode('cp1252').hex()}> Tj T* " for line in page)
            page = f"BT /F 10 Tf 12 TL 50 750 Td {shown}ET".encode()
        stream = zlib.compress(page)
        objects += [
            b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>"
            b"/Contents %d 0 R>>" % (len(objects) + 2),
            b"<</Filter/FlateDecode/Length %d>>\nstream\n%s\nendstream" % (len(stream), stream),
        ]
    body, table = b"%PDF-1.4\n", b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
    for number, content in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(body)
        body += b"%d 0 obj\n%s\nendobj\n" % (number, content)
    trailer = b"trailer\n<</Root 1 0 R/Size %d>>\nstartxref\n%d\n%%%%EOF\n"
    return body + table + trailer % (len(objects) + 1, len(body))


def warc_record(payload, *, status="200 OK", headers="Content-Type: text/html"):
    block = f"HTTP/1.1 {status}\r\n{headers}\r\n\r\n".encode() + payload
    head = "WARC/1.0\r\nWARC-Type: response\r\nWARC-Target-URI: https://example.com/a\r\n"
    return f"{head}Content-Length: {len(block)}\r\n\r\n".encode() + block + b"\r\n\r\n"
