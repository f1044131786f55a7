"""Parquet tables: one document a row."""

import io
from collections.abc import Iterator
from typing import Any

from graphcoref.data import limits
from graphcoref.errors import InputError
from graphcoref.formats.grids import Row
from graphcoref.formats.readers.record import ReadOptions, Record
from graphcoref.formats.readers.tables import table_records
from graphcoref.formats.sources import File, reading_as

_BATCH = 16  # rows; a value that is stored once may stand in every row


def read_parquet(file: File, options: ReadOptions) -> Iterator[Record | InputError]:
    """The columns are chosen as those of any table are."""
    try:
        from pyarrow.parquet import ParquetFile
    except ImportError:
        raise InputError(
            f"{file.source}: reading Parquet needs pyarrow. Install it: pip install pyarrow"
        ) from None
    with reading_as("Parquet", file):
        rows = list(_rows(ParquetFile(io.BytesIO(file.data), pre_buffer=False), file))
    return table_records(rows, file.source, file.name, options)


def _rows(table: Any, file: File) -> Iterator[Row]:
    described = table.metadata
    if described.num_rows > limits.TABLE_ROWS:
        raise InputError(f"{file.source}: it has more than {limits.TABLE_ROWS:,} rows. Split it.")
    groups = map(described.row_group, range(described.num_row_groups))
    file.check_expansion(sum(group.total_byte_size for group in groups))
    yield file.source, table.schema_arrow.names
    number = size = 0
    for batch in table.iter_batches(_BATCH, use_threads=False):
        size += batch.nbytes
        file.check_expansion(size)
        for cells in zip(*(column.to_pylist() for column in batch.columns), strict=True):
            number += 1
            yield f"{file.source}, row {number}", list(cells)
