"""Finds the files behind paths, folders, archives and "-", and reads their bytes in bounds."""

import gzip
import io
import os
import sys
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path, PurePosixPath

from graphcoref.data import limits
from graphcoref.errors import InputError, suggest
from graphcoref.formats.decoding import decode_text

STANDARD_INPUT = "standard input"

_SYSTEM_FILES = {"thumbs.db", "desktop.ini", "__macosx", "__pycache__"}
# What zipfile and gzip raise on damaged, encrypted or unusually compressed data.
_ARCHIVE_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


@dataclass(frozen=True)
class File:
    """One input. It is read when `data` is first used."""

    source: str  # its name in messages
    name: str  # the id of a document in it that has none
    fetch: Callable[[], bytes]
    in_folder: bool = False  # found by searching, not named by the user
    size: int = 0  # in bytes, if it is known before the file is read

    @property
    def suffix(self) -> str:
        """The suffix that names the format: ".csv" also for a.CSV.gz."""
        return PurePosixPath(self.source.lower().removesuffix(".gz")).suffix

    @cached_property
    def data(self) -> bytes:
        """The content, with gzip undone."""
        data = self.fetch()
        if not data.startswith(b"\x1f\x8b"):
            return data
        limit = _expansion_limit(len(data))
        try:
            data = _read_at_most(gzip.GzipFile(fileobj=io.BytesIO(data)).read, limit)
        except _ARCHIVE_ERRORS:
            raise InputError(f"{self.source}: the gzip data is damaged. Copy it again.") from None
        _check_expansion(len(data), limit, self.source)
        return data

    @cached_property
    def text(self) -> str:
        """The decoded content."""
        return decode_text(self.data, self.source)

    def check_size(self, limit: int) -> None:
        """Refuses a file of more bytes than the limit, if possible without reading it."""
        _check_size(self.size, limit, self.source)
        _check_size(len(self.data), limit, self.source)

    def check_expansion(self, size: int) -> None:
        """Refuses a container whose content comes to too many bytes."""
        _check_expansion(size, _expansion_limit(len(self.data)), self.source)


def open_file(path: str | Path) -> File:
    """The file at a path, or standard input for "-"."""
    if str(path) == "-":
        return File(STANDARD_INPUT, "stdin", _read_standard_input)
    return _on_disk(path, Path(path).name, in_folder=False)


def find_files(inputs: Iterable[str | Path]) -> Iterator[File]:
    """Each file once, named by its path below its folder, or its whole path if two clash."""
    found: dict[str, File] = {}
    for given in inputs:
        if str(given) != "-" and not (str(given) and os.path.lexists(given)):
            raise InputError(f"{given}: no such file or folder. {_hint(Path(given))}")
        is_folder = str(given) != "-" and Path(given).is_dir()
        for file in _walk(Path(given)) if is_folder else [open_file(given)]:
            found.setdefault(os.path.normpath(Path(file.source).absolute()), file)
    # Copies, so that no file's content outlives its turn.
    return (replace(file) for file in _named_apart(list(found.values())))


def open_archive(file: File) -> zipfile.ZipFile:
    """A zip file (xlsx is one too) in memory, if it expands within the limit."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(file.data))
    except _ARCHIVE_ERRORS:
        raise InputError(
            f"{file.source}: it is damaged, or protected by a password. Save it again."
        ) from None
    file.check_expansion(sum(member.file_size for member in archive.infolist()))
    return archive


def archive_members(file: File) -> list[File]:
    """The files in a zip archive. Nothing is unpacked to disk."""
    archive = open_archive(file)

    def read(member: zipfile.ZipInfo) -> bytes:
        try:
            with archive.open(member) as stream:
                return stream.read(member.file_size + 1)
        except _ARCHIVE_ERRORS:
            raise InputError(
                f"{file.source}/{member.filename}: it is damaged, or protected by a password. "
                "Unpack the archive and give its folder."
            ) from None

    members = [
        File(
            f"{file.source}/{each.filename}",
            _stem(each.filename),
            partial(read, each),
            in_folder=True,
            size=each.file_size,
        )
        for each in sorted(archive.infolist(), key=lambda member: member.filename)
        if each.filename
        and not each.is_dir()
        and not any(map(_is_hidden, PurePosixPath(each.filename).parts))
    ]
    return _named_apart(members)


@contextmanager
def reading_as(kind: str, file: File) -> Iterator[None]:
    """Surrounds a library's reader: they let through whatever their parsers raise."""
    try:
        yield
    except (InputError, MemoryError):
        raise
    except Exception as error:
        raise InputError(
            f"{file.source}: it is damaged, or no {kind} file. Save or copy it again."
        ) from error


def _named_apart(files: list[File]) -> list[File]:
    uses = Counter(file.name for file in files)
    return [replace(file, name=file.source) if uses[file.name] > 1 else file for file in files]


def _walk(folder: Path) -> list[File]:
    paths: list[Path] = []
    visited = set()
    # A folder that cannot be listed joins the files, and is reported when it is read.
    walk = os.walk(folder, followlinks=True, onerror=lambda why: paths.append(Path(why.filename)))
    for parent, folders, names in walk:
        visited.add(os.path.realpath(parent))
        # A browser saves a page's pictures and frames in a folder beside it.
        assets = {f"{Path(name).stem}_files" for name in names if ".htm" in name.lower()}
        folders[:] = [
            name
            for name in sorted(set(folders) - assets)
            if not _is_hidden(name) and os.path.realpath(Path(parent, name)) not in visited
        ]
        paths += [Path(parent, name) for name in sorted(names) if not _is_hidden(name)]
    return [_on_disk(path, path.relative_to(folder).as_posix(), in_folder=True) for path in paths]


def _on_disk(path: str | Path, name: str, *, in_folder: bool) -> File:
    fetch = partial(_read_found if in_folder else _read_path, Path(path))
    try:
        size = Path(path).stat().st_size
    except OSError:  # which reading it will report
        size = 0
    return File(str(path), _stem(name), fetch, in_folder, size)


def _is_hidden(name: str) -> bool:
    """Also the lock files of Office and the backups of editors."""
    return name.startswith((".", "~$")) or name.endswith("~") or name.lower() in _SYSTEM_FILES


def _stem(name: str) -> str:
    name = name[:-3] if name.lower().endswith(".gz") else name
    return name.removesuffix(PurePosixPath(name).suffix)


def _hint(path: Path) -> str:
    try:
        hint = suggest(path.name, [sibling.name for sibling in path.parent.iterdir()])
    except (OSError, ValueError):
        hint = ""
    return hint if hint.endswith("?") else "Check the path."


def _read_found(path: Path) -> bytes:
    if path.is_fifo() or path.is_char_device():  # reading one would wait for ever
        raise InputError(f"{path}: this is no regular file. Move it out of the folder.")
    return _read_path(path)


def _read_path(path: Path) -> bytes:
    try:
        _check_size(path.stat().st_size, limits.FILE_BYTES, str(path))
        with path.open("rb") as stream:
            data = _read_at_most(stream.read, limits.FILE_BYTES)
    except OSError as error:
        raise InputError(f"{path}: cannot read it ({error.strerror}). Check the path.") from None
    _check_size(len(data), limits.FILE_BYTES, str(path))
    return data


def _read_standard_input() -> bytes:
    data = _read_at_most(sys.stdin.buffer.read, limits.FILE_BYTES)
    _check_size(len(data), limits.FILE_BYTES, STANDARD_INPUT)
    return data


def _read_at_most(read: Callable[[int], bytes], limit: int) -> bytes:
    """Reads to the end, or just past the limit."""
    buffer = io.BytesIO()
    while buffer.tell() <= limit and (chunk := read(2**20)):
        buffer.write(chunk)
    return buffer.getvalue()


def _check_size(size: int, limit: int, source: str) -> None:
    if size > limit:
        raise InputError(
            f"{source}: it is larger than {limit >> 20} MB, the limit for its format. Split it."
        )


def _expansion_limit(size: int) -> int:
    return min(limits.FILE_BYTES, max(limits.EXPANSION_FLOOR_BYTES, limits.EXPANSION * size))


def _check_expansion(size: int, limit: int, source: str) -> None:
    if size > limit:
        raise InputError(
            f"{source}: it expands to more than {limit >> 20} MB, the limit for a file of its "
            "size. If you trust it, unpack it first, or save it as CSV."
        )
