"""CoNLL-2012, with chain numbers that hold across documents."""

import re
from collections import defaultdict
from collections.abc import Iterator
from urllib.parse import quote

from graphcoref.data import Document, Mention, Result
from graphcoref.formats.brackets import Bracket, by_token, tokenised_documents
from graphcoref.formats.escapes import escape
from graphcoref.registry import writers


@writers.register(".conll")
def write_conll(result: Result) -> str:
    """Chain n is `result.chains[n - 1]`. A mention covers whole words, and its gaps."""
    numbers = {chain.id: str(number) for number, chain in enumerate(result.chains, 1)}
    return "".join(
        f"{line}\n"
        for document, mentions in tokenised_documents(result)
        for line in _lines(document, mentions, numbers)
    )


def _lines(document: Document, mentions: list[Mention], numbers: dict[str, str]) -> Iterator[str]:
    brackets = []
    kinds = defaultdict(list)  # the word-sense column says what kind of mention opens
    for mention in mentions:
        tokens, number = document.tokens_between(mention.start, mention.end), numbers[mention.chain]
        brackets.append(Bracket(tokens, number, number))
        if label := "event" if mention.kind == "event" else mention.type:
            kinds[tokens[0]].append(f"{number}:{escape(label)}")
    marks = by_token(brackets)
    name = re.sub(r"[\s\x00-\x1f\x7f()%#;]", lambda sign: quote(sign[0]), document.id)
    parse, starts = document.parse, document.sentence_starts

    yield f"#begin document ({name}); part 000"
    for token, word in enumerate(document.words):
        sentence = document.sentence_of(token)
        tag, lemma = (parse.tags[token], parse.lemmas[token]) if parse else ("", "")
        columns = [
            *(name, "0", str(token - starts[sentence]), escape(word), escape(tag), "*"),
            *(escape(lemma), "", "|".join(kinds[token]), "graphcoref", "*"),
            "|".join(marks[token]),
        ]
        yield "\t".join(column or "-" for column in columns)
        if token + 1 == starts[sentence + 1]:
            yield ""
    yield "#end document"
