"""Trains the compact Stanza pack: `python -m graphcoref.training.parser_pack UD_FOLDER PACK`.

The networks and their files are Stanza's. The loop is ours, because a learning rate that falls
to zero over a set time gets far more from a few minutes than Stanza's wait for a plateau.
"""

import argparse
import json
import logging
import multiprocessing
import random
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import stanza
import torch
from stanza.models import lemmatizer, parser, tagger
from stanza.models.depparse import data as parser_data
from stanza.models.depparse.trainer import GraphTrainer
from stanza.models.lemma.data import DataLoader as LemmaLoader
from stanza.models.lemma.trainer import Trainer as LemmaTrainer
from stanza.models.pos import data as tagger_data
from stanza.models.pos.trainer import Trainer as TaggerTrainer

from graphcoref.files import replacing, write_text
from graphcoref.parsers.fused_lstm import fuse_lstms
from graphcoref.training.treebanks import (
    Sentence,
    present_tense_headlines,
    read_training_data,
    with_headlines,
)

SHARED_OPTIONS = (
    "--lang en --shorthand en_compact --no_pretrain --optim adam --word_cutoff 2 --num_layers 2 "
    "--word_dropout 0.08 --dropout 0.25 --augment_nopunct 0 --drop_initial_punct_prob 0 "
)
TAGGER_OPTIONS = (
    "--hidden_dim 64 --word_emb_dim 48 --char_emb_dim 24 --char_hidden_dim 48 "
    "--char_bidirectional --transformed_dim 64 --deep_biaff_hidden_dim 64 --share_hid"
)
PARSER_OPTIONS = (
    "--no_char --no_xpos --no_ufeats --hidden_dim 128 --word_emb_dim 48 --tag_emb_dim 32 "
    "--deep_biaff_hidden_dim 80 --no_linearization --no_distance --beta2 0.95 --weight_decay 0"
)
LEARNING_RATE = 0.004
BATCH_TOKENS = 800

# The mistakes that a tagger makes, shown to the parser so that it does not trust tags blindly.
CONFUSIONS = {
    "NOUN": ("PROPN", "PROPN", "VERB", "ADJ"),
    "PROPN": ("NOUN", "NOUN", "NOUN", "ADJ"),
    "VERB": ("NOUN", "NOUN", "ADJ"),
    "ADJ": ("NOUN", "PROPN", "VERB", "ADV"),
    "ADV": ("ADJ", "ADP"),
    "SCONJ": ("ADP",),
}


def equal_length_batches(lengths: list[int]) -> Iterator[list[int]]:
    """Endless shuffled batches of sentence indices; one length a batch suits the fused LSTM."""
    groups = defaultdict(list)
    for index, length in enumerate(lengths):
        groups[length].append(index)
    while True:
        batches = []
        for length, group in groups.items():
            random.shuffle(group)
            count = -(-len(group) * length // BATCH_TOKENS)
            batches += [group[start::count] for start in range(count)]
        random.shuffle(batches)
        yield from batches


def fit(
    trainer: Any,
    *,
    optimizers: dict[str, torch.optim.Optimizer],
    collate: Callable[[list[int]], Any],
    lengths: list[int],
    minutes: float,
    path: Path,
) -> None:
    """Trains for a set time, saving once a minute."""
    fuse_lstms(trainer.model)
    for module in trainer.model.modules():
        if isinstance(module, torch.nn.Embedding) and module.num_embeddings > 1000:
            module.weight.data *= 0.1  # rare words would keep most of a large random start
    groups = [group for optimizer in optimizers.values() for group in optimizer.param_groups]
    started, saved, tokens = time.monotonic(), 0, 0
    for step, batch in enumerate(equal_length_batches(lengths), 1):
        elapsed = (time.monotonic() - started) / 60
        for group in groups:
            group["lr"] = LEARNING_RATE * min(step / 50, max(1 - elapsed / minutes, 0))
            group["fused"] = True
        trainer.update(collate(batch))
        tokens += len(batch) * lengths[batch[0]]
        if elapsed >= min(saved + 1, minutes):
            saved += 1
            save_halved(trainer, path)
            print(
                f"{path.parent.name}: step {step}, {tokens / sum(lengths):.1f} epochs", flush=True
            )
        if elapsed >= minutes:
            return


def save_halved(trainer: Any, path: Path) -> None:
    """Saves in float16, which Stanza widens again as it loads."""
    with replacing(path) as scratch:
        trainer.save(str(scratch))
        checkpoint = torch.load(scratch, weights_only=True)
        checkpoint["model"] = {name: value.half() for name, value in checkpoint["model"].items()}
        with scratch.open("wb") as file:
            torch.save(checkpoint, file)


def train_tagger(sentences: list[Sentence], pack: Path, minutes: float) -> None:
    """Trains the UPOS tagger."""
    sentences = sentences + present_tense_headlines(sentences)
    options = tagger.parse_args((SHARED_OPTIONS + TAGGER_OPTIONS).split())
    dataset = tagger_data.Dataset(stanza.Document(sentences), options, None)
    trainer = TaggerTrainer(args=options, vocab=dataset.vocab, device="cpu")
    fit(
        trainer,
        optimizers=trainer.optimizers,
        collate=lambda batch: dataset.collate_fn([dataset[index] for index in batch]),
        lengths=[len(sentence) for sentence in sentences],
        minutes=minutes,
        path=pack / "pos" / "compact.pt",
    )


def train_parser(sentences: list[Sentence], pack: Path, minutes: float) -> None:
    """Trains the dependency parser, on gold tags with fresh mistakes in every batch."""
    options = parser.parse_args((SHARED_OPTIONS + PARSER_OPTIONS).split())
    dataset = parser_data.Dataset(stanza.Document(sentences), options, None)
    trainer = GraphTrainer(args=options, vocab=dataset.vocab, device="cpu")
    tags = dataset.vocab["upos"]
    confusions = {tags.unit2id(tag): tags.map(others) for tag, others in CONFUSIONS.items()}

    def mistagged(index: int) -> list[Any]:
        words, characters, gold, *rest = dataset[index]
        noisy = [
            random.choice(confusions.get(tag, [tag])) if random.random() < 0.07 else tag
            for tag in gold
        ]
        return [words, characters, noisy, *rest]

    fit(
        trainer,
        optimizers=trainer.optimizer,
        collate=lambda batch: parser_data.DataLoader.collate([mistagged(i) for i in batch]),
        lengths=dataset.lengths,
        minutes=minutes,
        path=pack / "depparse" / "compact.pt",
    )


def write_dictionary(sentences: list[Sentence], pack: Path) -> None:
    """Writes the lemmatiser: the commonest lemma of each word with each tag."""
    options = vars(lemmatizer.build_argparse().parse_args(["--dict_only"]))
    options |= {"lang": "en", "shorthand": "en_compact", "device": "cpu"}
    vocab = LemmaLoader(stanza.Document(sentences[:1]), 1, options).vocab  # unused, but expected
    trainer = LemmaTrainer(args=options, vocab=vocab)
    words = [word for sentence in sentences for word in sentence if word["lemma"] != "_"]
    trainer.add_exact_entries([(word["text"], word["upos"], word["lemma"]) for word in words])
    with replacing(pack / "lemma" / "compact.pt") as scratch:
        trainer.save(str(scratch))


def write_resources(folder: Path) -> None:
    """Writes the index by which Stanza finds a language's models."""
    default = dict.fromkeys(["tokenize", "pos", "lemma", "depparse"], "compact")
    english = {"lang_name": "English", "packages": {"default": default}}
    models: dict[str, Any] = {processor: {"compact": {}} for processor in default}
    write_text(folder / "resources.json", json.dumps({"en": english | models}, indent=2) + "\n")


def run(train: Callable[..., None], treebanks: Path, pack: Path, minutes: float) -> None:
    """Runs one training on one core."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    random.seed(0)
    logging.getLogger("stanza").setLevel(logging.ERROR)
    train(with_headlines(read_training_data(treebanks)), pack, minutes)


def main() -> None:
    """Trains the parts side by side."""
    cli = argparse.ArgumentParser(description="Train the compact Stanza pack.")
    cli.add_argument("treebanks", type=Path, help="a folder of *-train.conllu.gz files")
    cli.add_argument("pack", type=Path, help="the folder to write")
    cli.add_argument("--tagger-minutes", type=float, default=8.5)
    cli.add_argument("--parser-minutes", type=float, default=19)
    options = cli.parse_args()
    if not (sentences := read_training_data(options.treebanks)):
        cli.error(f"{options.treebanks}: no *-train.conllu.gz files here")
    write_resources(options.pack)
    write_dictionary(sentences, options.pack / "en")
    jobs = [(train_parser, options.parser_minutes), (train_tagger, options.tagger_minutes)]
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        pool.starmap(run, [(job, options.treebanks, options.pack / "en", t) for job, t in jobs])


if __name__ == "__main__":
    main()
