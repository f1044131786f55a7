"""Recognises the files that our writers made, so that none is taken for an article."""

import re

_MARKS = re.compile(
    rb'\A\W{0,20}format": ?"graphcoref\.result"'
    rb"|\A\W{0,4}mention\W{1,3}document\W{1,3}start\W{1,3}end\W{1,3}text\W{1,3}kind\W"
    rb"|\A\W{0,4}(?:event|entity|story|quote),(?:name|speaker),.*,document,date,title,source,url\b"
    rb"|\A(?:id:ID,:LABEL|:START_ID,:END_ID),|\APK\x03\x04[\s\S]{26}graphcoref/"
    rb'|<graph [^>]*name="graphcoref\.result"'
    rb'|<meta name="generator" content="graphcoref|>graphcoref\.result</data>'
    rb"|\n# generator = graphcoref|\tgraphcoref\t\*\t|\A==> .* \(resolved by graphcoref\) <=="
)


def is_our_output(data: bytes) -> bool:
    """Whether a file, of which the start is enough, came from one of our writers."""
    return _MARKS.search(data[:8192]) is not None
