"""Where a sentence names who speaks, and which mention that is."""

from collections.abc import Mapping

from graphcoref.findings.tree import Tree
from graphcoref.findings.words import DASHES, RELATIVES, SPEECH_NOUNS
from graphcoref.parsers.heads import name_end

_NOUNS = ("NOUN", "PROPN")
_LINKS = ("of", "-", "'s", "’s")  # within a title
_TITLE = 9  # tokens
_REACH = 4  # how many clauses up a missing subject is sought


def subject_of(tree: Tree, verb: int, quoted: set[int]) -> int | None:
    """A verb's own subject, or that of the clause that it goes on from."""
    for _ in range(_REACH):
        head, own = tree.heads[verb], tree.dependents(verb, "obl:agent")
        subjects = [each for each in tree.dependents(verb, "nsubj") if each not in quoted]
        own = own or [each for each in subjects if each < verb] or subjects
        if own and tree.word(own[-1]) not in RELATIVES:
            return None if tree.relations[own[-1]] == "nsubj:pass" else own[-1]
        if head < 0 or head in quoted:
            return None
        if tree.relation(verb) == "acl" and tree.lemma(head) not in SPEECH_NOUNS:
            return head
        if owners := tree.dependents(head, "nmod:poss"):  # "his statement saying"
            return owners[0]
        verb = head
    return None


def actor_of(tree: Tree, token: int, quoted: set[int]) -> int | None:
    """The person or organisation that is the subject of a token's sentence, and comes before it."""
    root = next(each for each in tree.sentence(token) if tree.heads[each] < 0)
    subject = subject_of(tree, root, quoted) if tree.tags[root] == "VERB" else None
    if subject is None or subject > token or root in quoted:
        return None
    return subject if tree.types.get(subject) in ("person", "organization") else None


def signer_of(tree: Tree, quotation: range, quoted: set[int]) -> int | None:
    """The source that a quotation is labelled with: “No.” — Ana Ruiz, or Ana Ruiz: “No.”"""
    if tree.word(quotation.stop) in DASHES:
        signer = phrase_after(tree, quotation.stop)
        return signer if is_person(tree, signer) else None
    label = range(tree.sentence(max(quotation.start - 1, 0)).start, quotation.start)
    if tree.word(quotation.start - 1) == ":" and not any(map(tree.is_clause, label)):
        return opening_person(tree, label.start, quoted)
    return None


def opening_person(tree: Tree, token: int, quoted: set[int]) -> int | None:
    """The person that a token's sentence opens with, however it was parsed."""
    sentence = tree.sentence(token)
    source = None if sentence.start in quoted else _phrase_end(tree, sentence)
    return source if is_person(tree, source) else None


def phrase_after(tree: Tree, token: int) -> int | None:
    """The last noun of the noun phrase that follows a token in its sentence, if one does."""
    return _phrase_end(tree, range(token + 1, tree.sentence(token).stop))


def entity_at(tree: Tree, token: int, entities: Mapping[int, int]) -> int | None:
    """The mention that a source's token stands for, a name before a description."""
    beside = [token, *tree.dependents(token, "flat", "appos")]
    if tree.relation(token) == "appos":
        beside.append(tree.heads[token])
    if tree.lemma(token) in SPEECH_NOUNS:
        beside = tree.dependents(token, "nmod:poss") + beside
    ends = [_name_end(tree, each) for each in beside]
    named = [each for each in ends if tree.tags[each] == "PROPN"]
    return next((entities[each] for each in named + beside if each in entities), None)


def is_person(tree: Tree, token: int | None) -> bool:
    """Whether the token is in the mention of a person."""
    return token is not None and tree.types.get(token) == "person"


def _name_end(tree: Tree, token: int) -> int:
    """Also across a title, as in "House of Representatives Speaker Ana Ruiz"."""
    end = name_end(tree.document, token)
    for each in range(token + 1, min(token + _TITLE, tree.sentence(token).stop)):
        if tree.tags[each] not in (*_NOUNS, "ADJ", "X") and tree.word(each) not in _LINKS:
            break
        if tree.word(each - 1) != "of" and is_person(tree, each) and tree.tags[each] == "PROPN":
            end = max(end, each)
    return end


def _phrase_end(tree: Tree, tokens: range) -> int | None:
    found = None
    for token in tokens:
        tag, word = tree.tags[token], tree.word(token)
        if tag in _NOUNS and not word.endswith("day"):
            found = token
        elif not (tag in ("ADJ", "NUM", "PART") or word == "-" or (tag == "DET" and not found)):
            break
    return found
