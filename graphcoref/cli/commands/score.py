"""`graphcoref score`: compare two CoNLL-2012 files."""

import argparse
import json
import sys

from graphcoref.cli.usage import Commands, add_command


def add_parser(commands: Commands) -> None:
    """Adds the command."""
    summary = "score a CoNLL-2012 response against its key"
    parser = add_command(commands, "score", summary)
    parser.add_argument("key", metavar="KEY", help="the gold chains; may be gzipped")
    parser.add_argument("response", metavar="RESPONSE", help="a system's chains; may be gzipped")
    parser.add_argument(
        "--no-singletons", action="store_true", help="remove one-mention chains from both files"
    )
    parser.add_argument(
        "--cross-document",
        action="store_true",
        help="chain numbers hold across documents, as in the files that graphcoref writes",
    )
    parser.add_argument("--json", action="store_true", help="print JSON, with values from 0 to 1")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    """Prints every metric."""
    from graphcoref.cli.scores import print_scores
    from graphcoref.evaluation.metrics import score_blocks
    from graphcoref.formats.conll_keys import join_blocks, read_key_and_response

    blocks = read_key_and_response(options.key, options.response)
    if options.cross_document:
        keys, responses = zip(*blocks, strict=True)
        blocks = [(join_blocks(keys), join_blocks(responses))]
    scores = score_blocks(
        [(key.chains.values(), response.chains.values()) for key, response in blocks],
        singletons=not options.no_singletons,
    )
    if options.json:
        print(json.dumps(scores.to_dict(), indent=2))
        for note in scores.notes:
            print(f"note: {note}", file=sys.stderr)
    else:
        print_scores(scores, heading=f"Singletons {'removed' if options.no_singletons else 'kept'}")
