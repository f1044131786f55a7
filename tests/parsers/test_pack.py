import gzip
import subprocess
import sys

import pytest

from graphcoref.data import Document
from graphcoref.parsers import load_parser

SENTENCE = """\
1 The the DET _ _ 2 det _ _
2 firm firm NOUN _ _ 3 nsubj _ _
3 bought buy VERB _ _ 0 root _ _
4 mills mill NOUN _ _ 3 obj _ _
5 . . PUNCT _ _ 3 punct _ _

""".replace(" ", "\t")


@pytest.mark.slow
def test_the_script_makes_a_pack_that_has_learnt_its_treebank(tmp_path):
    (tmp_path / "tiny-train.conllu.gz").write_bytes(gzip.compress(SENTENCE.encode() * 4))
    script = [sys.executable, "-m", "graphcoref.training.parser_pack", tmp_path, tmp_path / "pack"]
    subprocess.run([*script, "--tagger-minutes=0.1", "--parser-minutes=0.1"], check=True)
    (document,) = load_parser(str(tmp_path / "pack")).parse(
        [Document("d", "The firm bought mills.")]
    )
    assert document.parse.lemmas == ("the", "firm", "buy", "mill", ".")
    assert document.parse.heads == (1, 2, -1, 2, 2)


@pytest.mark.slow
def test_the_shipped_pack_reaches_las_78_from_raw_text(shared_data):
    pytest.importorskip("udtools")
    from tests.parsers.score_pack import score

    assert score(shared_data / "ud" / "en_gum-open-test.conllu.gz")["LAS"] >= 78
