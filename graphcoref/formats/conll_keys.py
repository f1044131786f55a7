"""The chains of a CoNLL-2012 key or response file, read as the official scorer reads them.

Only the last column counts, and a mention is known by the position of its tokens.
"""

import gzip
import re
import warnings
import zlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from graphcoref.errors import GraphcorefWarning, InputError

# The first and the last token of a mention, counted from the start of its block.
TokenRange = tuple[int, int]

_BEGIN = re.compile(r"#\s*begin document\s*(.*)")
_END = re.compile(r"#\s*end document")
_BRACKET = re.compile(r"\((\d+)\)|\((\d+)|(\d+)\)")
_CELL = re.compile(rf"[-_]|(?:(?:{_BRACKET.pattern})\|?)+")


@dataclass
class Block:
    """What stands between `#begin document` and `#end document`."""

    words: list[str] = field(default_factory=list)  # the fourth column, where there is one
    chains: dict[int, list[TokenRange]] = field(default_factory=dict)


def read_blocks(path: str | Path) -> dict[str, Block]:
    """The blocks of a file, which may be gzipped, by name. A repeated span is kept once."""
    rows: dict[str, list[tuple[int, list[str]]]] = {}
    current = None
    for number, line in enumerate(_lines(path), start=1):
        if begin := _BEGIN.match(line):
            if (name := begin[1].strip()) in rows:
                raise InputError(f"{path}:{number}: a second document {name}. Rename one.")
            current = rows[name] = []
        elif _END.match(line):
            current = None
        elif (columns := line.split()) and not line.startswith("#"):
            if current is None:
                raise InputError(
                    f"{path}:{number}: a token outside any document. A CoNLL-2012 file puts "
                    'them between "#begin document (name); part 000" and "#end document".'
                )
            current.append((number, columns))
    if not rows:
        raise InputError(f'{path}: no "#begin document" line. Give a CoNLL-2012 file.')
    return {name: _block(block_rows, path) for name, block_rows in rows.items()}


def read_key_and_response(key: str | Path, response: str | Path) -> list[tuple[Block, Block]]:
    """Each block of the key with its block of the response. They must cover the same tokens."""
    keys, responses = read_blocks(key), read_blocks(response)
    for name in (*keys, *responses):
        if name not in keys or name not in responses:
            has, lacks = (key, response) if name in keys else (response, key)
            raise InputError(
                f"{lacks}: no document {name}, which {has} has. Give both the same documents."
            )
        expected, found = len(keys[name].words), len(responses[name].words)
        if expected != found:
            warnings.warn(
                f"{response}: document {name} has {found} tokens, but {expected} in {key}. "
                "Mentions are matched by position, so the scores may be wrong.",
                GraphcorefWarning,
                stacklevel=2,
            )
    return [(block, responses[name]) for name, block in keys.items()]


def join_blocks(blocks: Sequence[Block]) -> Block:
    """The chains of all blocks as one, where a chain's number means the same in each."""
    joined = Block()
    for index, block in enumerate(blocks):
        # A fixed stride, so that a block with too few tokens does not shift the ones after it.
        shift = index << 32
        for chain, ranges in block.chains.items():
            joined.chains.setdefault(chain, []).extend((a + shift, b + shift) for a, b in ranges)
    return joined


def _lines(path: str | Path) -> list[str]:
    try:
        data = Path(path).read_bytes()
        if data.startswith(b"\x1f\x8b"):
            data = gzip.decompress(data)
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"{path}: cannot read it ({cause}). Give a CoNLL-2012 file.") from error
    return data.decode("utf-8-sig", errors="replace").split("\n")


def _block(rows: list[tuple[int, list[str]]], path: str | Path) -> Block:
    chains: dict[int, list[TokenRange]] = {}
    opened: defaultdict[int, list[int]] = defaultdict(list)
    for token, (line, columns) in enumerate(rows):
        if (cell := columns[-1]) == "-":
            continue
        if not _CELL.fullmatch(cell):
            raise InputError(
                f'{path}:{line}: "{cell}" is no coreference column. Write -, (1), (1 or 1).'
            )
        for single, opening, closing in _BRACKET.findall(cell):
            chain = int(single or opening or closing)
            mentions = chains.setdefault(chain, [])
            if not closing:
                opened[chain].append(token)
            if not opening:
                if not opened[chain]:
                    raise InputError(f'{path}:{line}: "{chain})" was never opened. Add "({chain}".')
                mentions.append((opened[chain].pop(), token))
    for chain, starts in opened.items():
        if starts:
            line = rows[starts[0]][0]
            raise InputError(f'{path}:{line}: "({chain}" is never closed. Add "{chain})".')
    words = [columns[3] if len(columns) > 4 else "" for _, columns in rows]
    return Block(words, _without_repeats(chains, [line for line, _ in rows], path))


def _without_repeats(
    chains: dict[int, list[TokenRange]], lines: list[int], path: str | Path
) -> dict[int, list[TokenRange]]:
    owners: dict[TokenRange, int] = {}
    repeats: dict[TokenRange, int] = {}
    kept: dict[int, list[TokenRange]] = {}
    for chain, mentions in chains.items():
        for mention in mentions:
            if mention in owners:
                repeats[mention] = chain
            else:
                owners[mention] = chain
                kept.setdefault(chain, []).append(mention)
    for mention, chain in repeats.items():
        warnings.warn(
            f"{path}:{lines[mention[0]]}: a span of chain {owners[mention]} is repeated in chain "
            f"{chain}. It counts once, in chain {owners[mention]}.",
            GraphcorefWarning,
            stacklevel=2,
        )
    return kept
