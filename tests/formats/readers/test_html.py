"""Pages in the shapes that news sites have."""

import subprocess
import sys
import textwrap

import pytest

from graphcoref.errors import InputError
from graphcoref.formats import read_documents

HEADLINE = "Acme buys Zenith for $2 billion"
PROSE = [
    "Acme Corp agreed on Monday to buy its smaller rival Zenith, the two firms said in Velmont.",
    "The takeover, which follows months of talks, would make Acme the largest maker of pumps.",
    "“We are delighted,” said Ana Ruiz, its chief. She added that no plants would be closed.",
    "Unions said they would meet the management on Friday to seek guarantees for the workers.",
]
BODY = "".join(f"<p>{textwrap.fill(paragraph, 40)}</p>" for paragraph in PROSE)
TITLE = f"<title>{HEADLINE} | Velmont Times</title>"
MENU = "<nav><ul><li><a href=/>Home</a></li><li><a href=/world>World</a></li></ul></nav>"
FOOTER = "<footer><p>© 2019 Velmont Times. Reproduction of this site is forbidden.</p></footer>"
RELATED = "<aside><a href=/x>Orbis sells</a> <time datetime=2021-03-04>4 March</time></aside>"
LINKED_DATA = '<script type="application/ld+json">{"datePublished":"2024-05-01"}</script>'


def read(folder, body, head=TITLE):
    path = folder / "a.html"
    path.write_bytes(f"<html><head>{head}</head><body>{body}</body></html>".encode())
    return read_documents(path).documents[0]


SHAPES = {
    "plain": f"{MENU}<article><h1>{HEADLINE}</h1>{BODY}</article><script>go()</script>{FOOTER}",
    "site name as h1": f"<h1>Velmont Times</h1><article><h2 class=entry-title>{HEADLINE}</h2>"
    f"<div class=entry-content>{BODY}</div></article>",
    "teaser first": "<article><h1><a href=/x>Orbis sells its bank</a></h1></article>"
    f"<main><h1>{HEADLINE}</h1><div itemprop=articleBody>{BODY}</div></main>",
    "section in the headline": f"<article><h1><b>Business</b><b>{HEADLINE}</b></h1>{BODY}",
    "broken headline": f"<article><h1>{HEADLINE.replace(' for', '<br>for')}</h1>{BODY}</article>",
    "cross-reference": f"<article><h1>{HEADLINE}</h1>{BODY}"
    "<p><b>Read more:</b> <a href=/x>Orbis sells its bank</a></p></article>",
    "marked time": f"<article><h1>{HEADLINE}</h1>{BODY.replace('Monday', '<time>Monday</time>')}",
    "layout table": "<table><tr><td><a href=/>Home</a><br><a href=/world>World</a></td>"
    f"<td><b>{HEADLINE}</b><br><br>{'<br><br>'.join(PROSE)}</td></tr></table>",
    "press release": f"{MENU}<h1>{HEADLINE}</h1><pre>"
    + "\n\n".join(textwrap.fill(paragraph, 60) for paragraph in PROSE),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_a_page_gives_its_headline_and_paragraphs_and_nothing_else(tmp_path, shape):
    document = read(tmp_path, SHAPES[shape])
    assert document.text.split("\n\n") == [HEADLINE, *PROSE]
    assert document.meta["title"] == HEADLINE


@pytest.mark.parametrize("title", ["Zenith sold: what it means", f"{HEADLINE} - report - Times"])
def test_the_headline_is_the_pages_own_where_the_title_differs(tmp_path, title):
    body = f"<div><h1>{HEADLINE} - report</h1></div><div class=story-body>{BODY}</div>"
    assert read(tmp_path, body, f"<title>{title}</title>").text.startswith(f"{HEADLINE} - report\n")


def test_lists_and_tables_come_without_markup(tmp_path):
    facts = "<ul><li>Acme pays <b>cash</b></li></ul><table><tr><th>Firm<tr><td>Acme</table>"
    text = read(tmp_path, f"<article>{BODY}{facts}</article>").text
    assert text.split("\n\n") == [*PROSE, "Acme pays cash", "Firm", "Acme"]


@pytest.mark.parametrize(
    ("head", "byline", "date"),
    [
        ('<meta property="article:published_time" content="2024-05-01T23:30">', "", "2024-05-01"),
        (LINKED_DATA, "", "2024-05-01"),
        ("", "<time datetime=2024-05-01>Wednesday</time>", "2024-05-01"),
        ("", "<span class=date>May 1, 2024</span>", "2024-05-01"),
        ("", "", None),
    ],
)
def test_the_date_is_the_articles_own(tmp_path, head, byline, date):
    body = f"{RELATED}<article>{byline}{BODY}</article>{FOOTER}"
    assert read(tmp_path, body, TITLE + head).date == date


def test_the_site_name_is_the_source(tmp_path):
    head = f'{TITLE}<meta property="og:site_name" content="Velmont Times">'
    assert read(tmp_path, SHAPES["plain"], head).citation == (HEADLINE, "Velmont Times", None)


def test_a_page_that_scripts_draw_is_refused(tmp_path):
    shell = f"{MENU}<div id=root></div><noscript>You need to enable JavaScript.</noscript>{FOOTER}"
    with pytest.raises(InputError, match="no article text"):
        read(tmp_path, shell)


def test_loading_the_extractor_warns_of_nothing():
    command = [sys.executable, "-c", "import graphcoref.formats.readers.html"]
    assert subprocess.run(command, capture_output=True, text=True).stderr == ""
