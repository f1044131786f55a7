"""`graphcoref index`: a collection that is kept on disk and grows."""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path

import graphcoref
from graphcoref.cli.change_lines import print_changes
from graphcoref.cli.inputs import add_input_arguments, read_inputs
from graphcoref.cli.options import (
    add_backend_arguments,
    add_linking_arguments,
    add_model_arguments,
    chosen_thresholds,
    load_resolver,
    open_backend,
)
from graphcoref.cli.output import add_output_argument, check_folder, check_output, write_output
from graphcoref.cli.source import choose_chain
from graphcoref.cli.terminal import Terminal, print_json, tell
from graphcoref.cli.usage import Commands, add_command
from graphcoref.data.chains import count
from graphcoref.formats import read_corrections
from graphcoref.progress import show_progress


def add_parser(commands: Commands) -> None:
    """Adds the command and its actions."""
    summary = "keep a collection on disk and add articles to its chains"
    index = add_command(commands, "index", summary)
    actions = index.add_subparsers(title="actions", metavar="ACTION", required=True)

    def action(name: str, run: Callable[[argparse.Namespace], None]) -> argparse.ArgumentParser:
        text = run.__doc__ or ""
        parser = add_command(actions, name, text[:1].lower() + text[1:-1])
        parser.add_argument("folder", metavar="DIR", help="the index's folder")
        parser.set_defaults(run=run)
        return parser

    parser = action("add", add)
    add_input_arguments(parser)
    parser.add_argument(
        "--replace", action="store_true", help="let a changed document erase its earlier version"
    )
    add_model_arguments(parser)
    add_linking_arguments(parser)
    add_backend_arguments(parser)
    add_output_argument(action("export", export))
    parser = action("changes", changes)
    add_flag = parser.add_argument
    add_flag("--since", metavar="DATE", help="count all additions made from this day or time on")
    add_flag("--about", metavar="NAME", help="only the events that this entity has a role in")
    add_flag("--all", action="store_true", help="list every event, not just the leading ones")
    add_flag("--json", action="store_true", help="print all of it as JSON")
    action("list", list_ids)
    action("remove", remove).add_argument("ids", nargs="+", metavar="ID", help="a document's id")
    action("find", find).add_argument(
        "chains", nargs="+", metavar="CHAIN", help="such as ev12 or st3"
    )
    parser = action("correct", correct)
    parser.add_argument("corrections", metavar="FILE", help="rules about names, or mentions")
    parser.add_argument(
        "--replace", action="store_true", help="let a rule overrule an earlier, opposite one"
    )


def add(options: argparse.Namespace) -> None:
    """Add articles, and start the index if there is none."""
    check_folder(options.folder)
    thresholds = chosen_thresholds(options)
    corrections = read_corrections(options.corrections) if options.corrections else None
    collection = read_inputs(options)
    with open_backend(options) as backend, show_progress():
        options.model = graphcoref.Index(options.folder).model(options.model)
        index = graphcoref.Index(options.folder, load_resolver(options))
        done = index.add(
            collection.documents,
            threshold=thresholds,
            corrections=corrections,
            replace=options.replace,
            backend=backend,
        )
    for name in done.replaced:
        tell(f'Replaced "{name}".')
    notes = [f"Added {count(done.added - len(done.replaced), 'document')} to {options.folder}"]
    notes += [f"{len(done.replaced):,} replaced"] if done.replaced else []
    notes += [f"{done.unchanged:,} already there"] if done.unchanged else []
    notes += [f"{count(done.merged, 'earlier chain')} merged into others"] if done.merged else []
    print("; ".join(notes) + ".", file=sys.stderr)


def export(options: argparse.Namespace) -> None:
    """Save or show the chains of all articles."""
    from graphcoref.collection.index.exporting import STREAMED, streamed

    check_output(options)
    index = graphcoref.Index(options.folder)
    if options.output == "-":
        with streamed(index.folder) as result:
            write_output(result, options)
    elif Path(options.output or "").suffix.lower() in STREAMED:
        index.save(options.output, table=options.table)
        held = count(len(index.ids()), "document")
        tell(f"Wrote {options.output}: the {options.table or 'chains'} of {held}.")
    else:
        write_output(index.export(), options)


def changes(options: argparse.Namespace) -> None:
    """Show the new stories and events that the last addition brought, and what it changed."""
    found = graphcoref.Index(options.folder).changes(options.since)
    if found.since is None and found.documents:
        tell("This index has not noted its additions, so all of its articles count as new.")
    chain = choose_chain(found.result, options.about, options.folder) if options.about else None
    found = found.about(chain) if chain else found
    if options.json:
        print_json(found.to_dict())
    else:
        print_changes(found, Terminal(), about=chain, everything=options.all)


def list_ids(options: argparse.Namespace) -> None:
    """Print the articles' ids."""
    for name in graphcoref.Index(options.folder).ids():
        print(name if name.isprintable() else ascii(name))


def remove(options: argparse.Namespace) -> None:
    """Remove articles by their ids."""
    graphcoref.Index(options.folder).remove(options.ids)
    removed = count(len(set(options.ids)), "document")
    print(f"Removed {removed} from {options.folder}.", file=sys.stderr)


def find(options: argparse.Namespace) -> None:
    """Print a chain's or story's present id, given any id that it has had."""
    print(*map(graphcoref.Index(options.folder).find, options.chains), sep="\n")


def correct(options: argparse.Namespace) -> None:
    """Apply corrections, and keep them for later additions."""
    corrections = read_corrections(options.corrections)
    graphcoref.Index(options.folder).correct(corrections, replace=options.replace)
    given = count(
        len(corrections.must_link + corrections.cannot_link + corrections.rules), "correction"
    )
    print(f"Applied {given} to {options.folder}.", file=sys.stderr)
