import json
import shutil
from dataclasses import replace

import pytest

import graphcoref
from graphcoref import Index, Result
from graphcoref.cli.main import main
from graphcoref.collection import linker as linker
from graphcoref.collection.index import Addition
from graphcoref.errors import InputError, ModelError
from graphcoref.files import WEIGHTS
from graphcoref.formats import Corrections, MentionKey
from tests.collection.index.helpers import ARTICLES, chain_of, chains, demo, key, resolver


def test_one_addition_gives_what_resolve_gives(tmp_path):
    index = Index(tmp_path, resolver())
    index.add(demo())
    assert index.export().to_dict() == resolver().resolve(demo()).to_dict()


def test_new_articles_join_old_chains_and_only_they_are_read(index, monkeypatch):
    before, read, real = index.export(), [], linker.read_chunk
    monkeypatch.setattr(linker, "read_chunk", lambda t, ds: read.extend(ds) or real(t, ds))
    assert index.add(demo()).unchanged == 3
    assert {each.id for each in read} == {each.id for each in demo()} - set(index.ids()[:3])

    after = Result.from_dict(index.export().to_dict())
    now = {mention.id: mention for mention in after.mentions}
    assert all(key(now[mention.id]) == key(mention) for mention in before.mentions)
    for chain in before.chains:
        heirs = [now[mention.id].chain for mention in chain.mentions]
        assert heirs.count(index.find(chain.id)) == max(map(heirs.count, heirs))
    (quake,) = {m.chain for m in after.mentions if m.text == "earthquake"}
    assert len({m.document for m in after.mentions if m.chain == quake}) == 2
    assert len(after.links) == len(after.mentions) - len(after.chains)


def test_adding_again_changes_nothing(index):
    before = index.export().to_dict()
    assert index.add(demo()[:1]) == Addition(added=0, unchanged=1, merged=0)
    assert index.export().to_dict() == before


def test_texts_without_ids_do_not_clash_between_calls(index):
    assert index.add(["Acme bought Zenith.", ""]).added == 2
    assert index.add("Orbis sold Tarn.").added == 1
    assert index.add([{"text": "Acme bought Zenith."}]).added == 0
    assert len(index.export().documents) == 6


def test_a_copy_under_another_id_joins_its_original(index):
    original = demo()[0]
    index.add([replace(original, id="copy")])
    found = chain_of(index.export())
    copied = [place for place in found if place.document == "copy"]
    assert copied
    assert all(found[place] == found[place._replace(document=original.id)] for place in copied)


def test_a_changed_article_is_refused_unless_it_should_replace(index):
    changed = replace(demo()[0], text="Acme bought Zenith.")
    with pytest.raises(InputError, match="--replace"):
        index.add([changed])
    assert index.export().documents[0].text == demo()[0].text
    index.add([changed], replace=True)
    assert [each.text for each in index.export().documents][2:] == [changed.text]


def test_removing_keeps_other_ids_and_erases_the_text(index):
    index.add(demo())
    before, gone = index.export(), demo()[0]
    index.remove(gone.id)
    after = Result.from_dict(index.export().to_dict())
    assert after.mentions == [each for each in before.mentions if each.document != gone.id]
    stored = b"".join(path.read_bytes() for path in index.folder.glob("index.*"))
    assert demo()[1].text[:30].encode() in stored
    assert gone.text[:30].encode() not in stored
    lost = {each.id for each in before.chains} - {each.id for each in after.chains}
    index.add([gone])
    assert lost and not lost & {each.id for each in index.export().chains}
    with pytest.raises(InputError, match="removed"):
        index.find(min(lost))


def test_removing_an_unknown_id_removes_nothing(index):
    with pytest.raises(InputError, match="nobody"):
        index.remove([demo()[0].id, "nobody"])
    index.remove(index.ids())
    assert index.export().documents == []


def test_an_id_lost_in_a_merge_still_resolves(index):
    before = index.export()
    longer, shorter = before.events[0], before.events[-1]
    index.correct(Corrections(must_link=((key(longer.mentions[0]), key(shorter.mentions[0])),)))
    assert index.find(shorter.id) == longer.id
    assert chain_of(index.export())[key(shorter.mentions[0])] == longer.id


def test_a_cannot_link_splits_a_chain_and_outlasts_later_additions(index):
    before = index.export()
    one, other = map(key, before.entities[0].mentions[:2])
    index.correct(Corrections(cannot_link=((one, other),)))
    assert len(chains(index.export()) - chains(before)) == 2
    index.add(demo(), threshold=0.01)
    found = chain_of(index.export())
    assert found[one] != found[other]


def test_a_later_correction_overrules_the_same_pair_but_no_other(index):
    one, other, third = (key(chain.mentions[0]) for chain in index.export().events[:3])
    index.correct(Corrections(cannot_link=((one, other),)))
    index.correct(Corrections(must_link=((other, one), (other, third))))
    with pytest.raises(InputError, match="earlier corrections"):
        index.correct(Corrections(cannot_link=((one, third),)))
    found = chain_of(index.export())
    assert found[one] == found[other] == found[third]


def test_a_wrong_correction_adds_nothing(index):
    pair = (key(index.export().mentions[0]), MentionKey("nobody", 0, 1))
    with pytest.raises(InputError, match="nobody"):
        index.add(demo(), corrections=Corrections(must_link=(pair,)))
    assert len(index.ids()) == 3


def test_another_model_is_refused_with_the_remedy(index):
    other = resolver()
    other.manifest = other.manifest.model_copy(update={"checksum": "0" * 64})
    with pytest.raises(ModelError, match=r"another model.*--model"):
        Index(index.folder, other).add(demo())
    assert len(index.ids()) == 3


def test_an_index_outlives_the_folder_of_its_model(tmp_path):
    shutil.copytree(WEIGHTS / "default", tmp_path / "mine")
    Index(tmp_path / "news", graphcoref.load(tmp_path / "mine")).add("Acme bought Zenith.")
    shutil.rmtree(tmp_path / "mine")
    index = Index(tmp_path / "news", graphcoref.load(tmp_path / "news" / "model"))
    assert index.add("Acme sold Zenith.").added == 1


def test_the_commands_add_list_remove_find_and_export(tmp_path, capsys):
    folder, output = str(tmp_path / "news"), tmp_path / "chains.json"
    assert main(["index", "add", folder, *map(str, sorted(ARTICLES.glob("quake*")))]) == 0
    assert main(["index", "list", folder]) == 0
    first, second = capsys.readouterr().out.split()
    assert main(["index", "remove", folder, first]) == 0
    assert main(["index", "export", folder, "-o", str(output)]) == 0
    saved = json.loads(output.read_bytes())
    assert [each["id"] for each in saved["documents"]] == [second]
    assert main(["index", "find", folder, saved["chains"][0]["id"]]) == 0
    assert main(["index", "find", folder, "ev999999"]) == 2
    assert main(["index", "export", str(tmp_path / "absent")]) == 2
    assert not (tmp_path / "absent").exists()
