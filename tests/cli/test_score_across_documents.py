import json

import pytest

from graphcoref.cli.main import main


def conll(path, *chains):
    blocks = [
        f"#begin document (d{n}); part 000\nd{n}\t0\t0\tAcme\t({chain})\n\n#end document\n"
        for n, chain in enumerate(chains)
    ]
    path.write_text("".join(blocks))
    return str(path)


@pytest.mark.parametrize(("flags", "recall"), [([], 1.0), (["--cross-document"], 0.5)])
def test_a_missed_link_between_documents_counts_only_across_documents(
    tmp_path, capsys, flags, recall
):
    main(["score", conll(tmp_path / "key", 1, 1), conll(tmp_path / "out", 1, 2), "--json", *flags])
    assert json.loads(capsys.readouterr().out)["bcub"]["recall"] == recall
