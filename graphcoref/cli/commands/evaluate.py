"""`graphcoref evaluate`: score a model on a labelled corpus."""

import argparse
import json
from dataclasses import asdict

from graphcoref.cli.options import add_model_arguments, load_resolver
from graphcoref.cli.usage import Commands, add_command


def add_parser(commands: Commands) -> None:
    """Adds the command."""
    summary = "score a model on ECB+ or other labelled documents"
    parser = add_command(commands, "evaluate", summary)
    add = parser.add_argument
    add("--corpus", required=True, metavar="PATH", help="ECB+ (zip or folder), or labelled input")
    add_model_arguments(parser)
    add(
        "--protocol",
        default="gold-mentions",
        metavar="NAME",
        help="gold-mentions (the default), no-singletons, end-to-end, core, tanner, "
        "tanner-filtered, tanner-repeated, tanner-gold or tanner-pairs",
    )
    add("--split", default="test", choices=("train", "dev", "test"), help="default: %(default)s")
    add(
        "--alone",
        choices=("topic", "three"),
        help="resolve each topic alone, or random threes of a topic's articles; pool the scores",
    )
    add("--seed", type=int, default=0, metavar="N", help="fixes those threes (default: 0)")
    add("--yang2015", metavar="DIR", help="the key of the tanner protocols, if not beside ECB+")
    add("--errors", action="store_true", help="also count and show false and missed links")
    add("--json", action="store_true", help="print JSON, with values from 0 to 1")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    """Prints the scores with their protocol."""
    from graphcoref.cli.scores import print_evaluation, print_mistakes
    from graphcoref.evaluation import evaluate, find_mistakes, get_protocol, load_corpus
    from graphcoref.progress import show_progress

    protocol = get_protocol(options.protocol)
    with show_progress():
        corpus = load_corpus(options.corpus)
        evaluation = evaluate(
            load_resolver(options),
            corpus,
            protocol=protocol,
            split=options.split,
            alone=options.alone,
            seed=options.seed,
            yang2015=options.yang2015,
        )
    mistakes = find_mistakes(evaluation) if options.errors else []
    if options.json:
        errors = {"errors": list(map(asdict, mistakes))} if options.errors else {}
        print(json.dumps(evaluation.to_dict() | errors, indent=2))
        return
    print_evaluation(evaluation)
    if options.errors:
        print_mistakes(mistakes)
