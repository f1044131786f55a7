"""Holds the package to public_api.yaml: nothing listed may go or change, and anything may be added.

Each `gaps_in_…` function yields a sentence for every promise of one section that is not kept.
"""

import argparse
import ast
import importlib
import inspect
import json
import re
import runpy
from dataclasses import make_dataclass
from pathlib import Path

import pytest
import spacy
import yaml
from pydantic_core import to_jsonable_python

import graphcoref
from graphcoref import formats, registry, testing
from graphcoref.cli.main import build_parser
from graphcoref.collection.index.changes import find_changes
from graphcoref.config import Config, config_names
from graphcoref.config.schema import RENAMED
from graphcoref.evaluation import PROTOCOLS, evaluate, find_mistakes
from graphcoref.papers.tables.catalogue import CATALOGUE
from graphcoref.parsers import load_parser
from graphcoref.testing.samples import Collection, labelled_documents
from tests.evaluation.helpers import SameWord
from tests.formats.fire import fire

ROOT = Path(__file__).parent.parent
LISTING = yaml.safe_load((ROOT / "tests" / "public_api.yaml").read_text("utf-8"))
TEXTS = ["Acme bought Zenith on Monday.", "Acme bought Zenith, and then it sold a factory."]


def gaps_in_call(function, listed):
    """A call that `listed`, such as "(a, *, b=1)", allows must still mean the same."""
    promised = inspect.signature(eval(f"lambda {listed[1:-1]}: None")).parameters
    actual = inspect.signature(function).parameters
    for place, (name, old) in enumerate(promised.items()):
        new = actual.get(name)
        if new is None:
            yield f"has lost {name}"
        elif new.kind not in (old.kind, new.POSITIONAL_OR_KEYWORD):
            yield f"takes {name} in another way"
        elif old.kind <= old.POSITIONAL_OR_KEYWORD and list(actual).index(name) != place:
            yield f"has moved {name}"
        elif old.default is not old.empty and new.default is new.empty:
            yield f"now requires {name}"
        elif old.default not in (old.empty, ..., new.default):
            yield f"has another default for {name}"
    for name, new in actual.items():
        variadic = new.kind in (new.VAR_POSITIONAL, new.VAR_KEYWORD)
        if name not in promised and new.default is new.empty and not variadic:
            yield f"now requires {name}"


def gaps_in_members(owner, label, members):
    for member in members:
        name, bracket, parameters = member.partition("(")
        *path, last = name.split(".")
        holder = getattr(owner, path[0], None) if path else owner
        if not hasattr(holder, last):
            yield f"{label}.{name} is gone"
        elif bracket:
            gaps = gaps_in_call(getattr(holder, last), bracket + parameters)
            yield from (f"{label}.{name} {gap}" for gap in gaps)


def gaps_in_modules():
    for name, members in LISTING["modules"].items():
        module = importlib.import_module(name)
        yield from gaps_in_members(module, name, members)
        for top in {re.match(r"\w+", member)[0] for member in members} - {"__version__"}:
            if top not in getattr(module, "__all__", [top]):
                yield f"{name}.__all__ has lost {top}"


def gaps_in_objects(objects):
    for label, members in LISTING["objects"].items():
        yield from gaps_in_members(objects[label], label, members)


def gaps_in_interfaces():
    for path, listed in LISTING["to_implement"].items():
        module, _, name = path.rpartition(".")
        abstract = getattr(importlib.import_module(module), name).__abstractmethods__
        yield from (f"{name} now requires {method}" for method in abstract - set(listed))


def gaps_in_components():
    for kind, listed in LISTING["components"].items():
        known = getattr(registry, kind)
        if known.group != LISTING["entry_point_groups"][kind]:
            yield f"{kind} has another entry-point group"
        for name, options in listed.items():
            if name not in known.names():
                yield f"{kind}: {name} is gone"
            else:
                yield from (
                    f"{kind}: {name} {g}" for g in gaps_in_options(known.get(name), options)
                )


def gaps_in_options(component, options):
    taken = inspect.signature(component).parameters
    for option, default in options.items():
        if option not in taken:
            yield f"has lost {option}"
        elif to_jsonable_python(taken[option].default) != default:
            yield f"has another default for {option}"


def config_keys(section, prefix=""):
    for name, value in section.items():
        yield prefix + name
        yield from (prefix + old for old, new in RENAMED.items() if new == name)
        if isinstance(value, dict):
            yield from config_keys(value, f"{prefix}{name}.")


def gaps_in_names():
    both = {"thresholds": {"event": 1, "entity": 1}}
    stopping = {stage: {"patience": 1} for stage in ("detector", "scorer", "policy")}
    whole = Config(**both, article=both, frames={}, training=stopping)
    present = {
        "config_keys": set(config_keys(whole.model_dump())),
        "configs": config_names(),
        "protocols": PROTOCOLS,
        "tables": CATALOGUE,
        "output_suffixes": registry.writers.names(),
        "spacy_settings": spacy.blank("en").get_factory_meta("graphcoref").default_config,
    }
    for section, listed in LISTING["names"].items():
        yield from (f"{section}: {name} is gone" for name in listed if name not in present[section])


def commands_of(parser, words=()):
    yield " ".join(("graphcoref", *words)), parser
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for word, command in action.choices.items():
                yield from commands_of(command, (*words, word))


def gaps_in_commands(parser):
    commands = dict(commands_of(parser))
    for name, listed in LISTING["commands"].items():
        if name not in commands:
            yield f"{name} is gone"
            continue
        actions = commands[name]._actions
        flags = {flag: action for action in actions for flag in action.option_strings}
        positionals = [(a.metavar, a.nargs) for a in actions if not a.option_strings]
        if positionals != [tuple(each) for each in listed.get("arguments", [])]:
            yield f"{name} takes other arguments"
        for flag, *value in map(str.split, listed.get("flags", [])):
            action = flags.get(flag)
            if action is None:
                yield f"{name} has lost {flag}"
            elif bool(value) != (action.nargs != 0):
                yield f"{name} takes {flag} in another way"
            elif action.choices:
                lost = set(value[0].split("|")) - set(action.choices)
                yield from (f"{name} has lost {flag} {choice}" for choice in lost)
        for flag, action in flags.items():
            if action.required and flag not in listed.get("required", []):
                yield f"{name} now requires {flag}"


@pytest.fixture(scope="module")
def objects(tmp_path_factory):
    """One of each object that a caller is handed. Where its class lives is no promise."""
    folder, resolver = tmp_path_factory.mktemp("public"), graphcoref.load()
    result, graphs = resolver.resolve(TEXTS), resolver.graphs(TEXTS)
    first, second = (mention for mention in result.mentions if mention.text == "bought")
    explanation = result.explain(first, second)
    mention = {"start": 5, "end": 11, "kind": "event"}
    records = [{"text": text, "mentions": [mention | {"chain": text}]} for text in TEXTS]
    (folder / "corpus.jsonl").write_text("\n".join(map(json.dumps, records)))
    (folder / "scan.pdf").write_text("%PDF-")
    collection = formats.read_documents(folder)
    corpus = formats.read_labelled(folder / "corpus.jsonl")
    evaluation = evaluate(SameWord(), corpus)
    [mistakes] = find_mistakes(evaluation)
    index, batch = graphcoref.Index(folder / "index", resolver), Collection.of(labelled_documents())
    found = fire()
    [deaths] = (event for event in found.events if event.figures)
    changes = find_changes(found, {"a"}, None)
    return {
        "story": found.stories[0],
        "result_quote": found.quotes[0],
        "days": deaths.date,
        "figure": deaths.figures[0],
        "changes": changes,
        "update": changes.updates[0],
        "resolver": resolver,
        "manifest": resolver.manifest,
        "result": result,
        "document": result.documents[0],
        "citation": result.documents[0].citation,
        "parse": result.documents[0].parse,
        "mention": first,
        "chain": result.chains[0],
        "argument": result.arguments[0],
        "link": result.links[0],
        "explanation": explanation,
        "shared_argument": explanation.shared_arguments[0],
        "collection": collection,
        "skipped": collection.skipped[0],
        "index": index,
        "addition": index.add(TEXTS),
        "graphs": graphs,
        "step": graphs.steps[0],
        "cluster_graph": graphs.steps[0].graph,
        "coreference_edges": graphs.steps[0].graph.edges,
        "mention_span": graphs.documents[0].mentions[0],
        "mention_batch": batch.batch,
        "mention_table": batch.batch.table,
        "labelled_document": corpus[0],
        "evaluation": evaluation,
        "scores": evaluation.scores["event"],
        "score": evaluation.scores["event"].muc,
        "mistakes": mistakes,
        "example": mistakes.examples[0],
        "quote": mistakes.examples[0].first,
        "parser": load_parser(),
        "registry": registry.layers,
    }


@pytest.mark.parametrize(
    "gaps", [gaps_in_modules, gaps_in_interfaces, gaps_in_components, gaps_in_names]
)
def test_the_listed_names_are_kept(gaps):
    assert list(gaps()) == []


def test_returned_objects_keep_their_attributes_and_methods(objects):
    assert list(gaps_in_objects(objects)) == []


@pytest.mark.parametrize("module", ["reproduce.substitute", "training.parser_pack"])
def test_the_released_manuals_module_commands_still_start(module, monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", [module, "--help"])
    with pytest.raises(SystemExit):
        runpy.run_module(f"graphcoref.{module}", run_name="__main__")
    assert "usage" in capsys.readouterr().out


def test_commands_keep_their_arguments_and_flags():
    assert list(gaps_in_commands(build_parser())) == []


def test_the_manual_imports_only_what_is_listed():
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    code = re.findall(r"(?ms)^```python\n(.*?)^```", "".join(p.read_text("utf-8") for p in pages))
    imported = {
        f"{node.module}.{alias.name}"
        for node in ast.walk(ast.parse("\n".join(code)))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("graphcoref")
        for alias in node.names
    }
    listed = {
        f"{module}.{member.partition('(')[0]}"
        for module, members in LISTING["modules"].items()
        for member in members
    }
    assert imported
    assert imported <= listed | LISTING["modules"].keys()


@pytest.mark.parametrize(
    ("function", "gaps"),
    [
        (lambda a, b=1, *, c=2: None, []),
        (lambda a, b=1, c=2, *, new=3: None, []),
        (lambda a, b=1: None, ["has lost c"]),
        (lambda x, b=1, *, c=2: None, ["has lost a", "now requires x"]),
        (lambda a, new=0, b=1, *, c=2: None, ["has moved b"]),
        (lambda a, *, b=1, c=2: None, ["takes b in another way"]),
        (lambda a, b=5, *, c=2: None, ["has another default for b"]),
        (lambda a, b, *, c=2: None, ["now requires b"]),
    ],
)
def test_a_signature_may_grow_but_not_change(function, gaps):
    assert list(gaps_in_call(function, "(a, b=1, *, c=2)")) == gaps


def test_a_removed_name_is_noticed(monkeypatch):
    monkeypatch.setattr(graphcoref, "__all__", [n for n in graphcoref.__all__ if n != "Index"])
    monkeypatch.delattr(testing, "check_layer")
    assert list(gaps_in_modules()) == [
        "graphcoref.__all__ has lost Index",
        "graphcoref.testing.check_layer is gone",
    ]


def test_a_removed_attribute_or_method_is_noticed(objects, monkeypatch):
    monkeypatch.delattr(graphcoref.Result, "explain")
    link = make_dataclass("Link", ["mentions", "probability"])((), 1.0)
    gaps = gaps_in_objects(objects | {"link": link})
    assert list(gaps) == ["result.explain is gone", "link.score is gone"]


def test_a_new_duty_of_an_interface_is_noticed(monkeypatch):
    duties = frozenset({"forward", "reset"})
    monkeypatch.setattr("graphcoref.layers.GraphLayer.__abstractmethods__", duties)
    assert list(gaps_in_interfaces()) == ["GraphLayer now requires reset"]


def test_a_removed_component_option_or_key_is_noticed(monkeypatch):
    registry.layers.names()
    monkeypatch.delitem(registry.layers._factories, "gcn")
    monkeypatch.setitem(registry.layers._factories, "gat", lambda width: None)
    assert list(gaps_in_components()) == ["layers: gat has lost heads", "layers: gcn is gone"]
    assert list(gaps_in_options(lambda heads=2: None, {"heads": 4})) == [
        "has another default for heads"
    ]
    dump = Config.model_dump
    monkeypatch.setattr(Config, "model_dump", lambda config: dump(config, exclude={"parser"}))
    assert list(gaps_in_names()) == ["config_keys: parser is gone"]


def test_a_removed_flag_is_noticed_and_a_new_one_is_free():
    parser = build_parser()
    commands = dict(commands_of(parser))
    commands["graphcoref score"].add_argument("--new")
    assert list(gaps_in_commands(parser)) == []
    commands["graphcoref score"]._option_string_actions["--json"].option_strings = ["--as-json"]
    commands["graphcoref index add"].add_argument("--owner", required=True)
    assert list(gaps_in_commands(parser)) == [
        "graphcoref index add now requires --owner",
        "graphcoref score has lost --json",
    ]
