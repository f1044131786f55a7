"""`graphcoref reproduce`: the papers' tables, beside their published figures."""

import argparse
from pathlib import Path

from graphcoref.cli.output import check_folder
from graphcoref.cli.terminal import Terminal
from graphcoref.cli.usage import Commands, add_command
from graphcoref.errors import ConfigError, InputError, suggest
from graphcoref.formats.ecbplus import ORIGIN
from graphcoref.papers.tables.catalogue import CATALOGUE


def add_parser(commands: Commands) -> None:
    """Adds the command."""
    summary = "train the papers' models and print their tables; run it again and it carries on"
    parser = add_command(commands, "reproduce", summary)
    add = parser.add_argument
    add("tables", nargs="*", metavar="TABLE", help="names from --list (default: all)")
    add("--list", action="store_true", help="list the tables and plots")
    add("--corpus", metavar="PATH", help="ECB+ (zip or folder)")
    add(
        "-o",
        "--output",
        default="runs/papers",
        metavar="DIR",
        help="the folder for tables, plots, models and progress (default: %(default)s)",
    )
    add("--quick", action="store_true", help="one epoch and one seed: a check that all of it runs")
    add("--vectors", type=Path, metavar="FILE", help="word vectors, as GloVe or word2vec text")
    add("--characters", type=Path, metavar="FILE", help="character vectors, in the same format")
    add("--yang2015", metavar="DIR", help="the key of Tables 4.6 and 5.1, if not beside ECB+")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    """Prints each table as soon as it is ready."""
    if options.list:
        for name, entry in CATALOGUE.items():
            print(f"{name:15}{entry.summary}")
        return
    _check(options)

    from graphcoref.evaluation import load_corpus
    from graphcoref.evaluation.protocols import has_splits
    from graphcoref.papers.features.vector_files import CHARACTERS, WORDS
    from graphcoref.papers.tables.cache import ExperimentCache
    from graphcoref.papers.tables.run import reproduce
    from graphcoref.progress import show_progress

    corpus = load_corpus(options.corpus)
    if not corpus or not has_splits(corpus):
        raise InputError(f"{options.corpus}: this is not ECB+, which the tables need. {ORIGIN}")
    files = {WORDS: options.vectors, CHARACTERS: options.characters}
    vectors = {name: str(path.absolute()) for name, path in files.items() if path}
    folder = Path(options.output)
    cache = ExperimentCache(
        corpus, folder, quick=options.quick, vectors=vectors, yang2015=options.yang2015
    )
    console, made = Terminal(), reproduce(options.tables or list(CATALOGUE), cache)
    while True:
        with show_progress():  # closed while a table is printed, or its bars would cut into it
            if (finished := next(made, None)) is None:
                return
        tables, paths = finished
        for table in tables:
            console.print(table.title, style="bold", soft_wrap=True)
            console.print(f"Protocol: {table.protocol.replace('`', '')}", soft_wrap=True)
            console.print(table.for_terminal())
            if table.remarks:
                console.print(f"{table.remarks}\n", soft_wrap=True)
        console.print(f"Saved as {' and '.join(map(str, paths))}\n", soft_wrap=True)


def _check(options: argparse.Namespace) -> None:
    for name in options.tables:
        if name not in CATALOGUE:
            raise ConfigError(f'unknown table "{name}". {suggest(name, CATALOGUE)} See --list.')
    if options.corpus is None:
        raise ConfigError(f"reproduce: give ECB+ with --corpus, or ask for --list. {ORIGIN}")
    check_folder(options.output)
