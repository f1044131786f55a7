"""EventStoryLine (Caselli and Vossen 2017): ECB+ articles with the days of times and events."""

import re
import tarfile
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, tostring

from defusedxml.ElementTree import fromstring

from graphcoref.data import Document
from graphcoref.data.days.calendar import Days, months, one_day, period
from graphcoref.formats.ecbplus_xml import read_article

_VALUE = re.compile(r"(\d{4})(?:-?W(\d\d)(-WE)?|-(\d\d?)(?:-(\d\d?)(?:T.*)?)?)?")


class DatedArticle(NamedTuple):
    """An article with its date, and the labelled days of each of its mentions."""

    document: Document
    days: tuple[Days | None, ...]  # of a time: its value; of an event: the time that contains it
    anchors: tuple[int | None, ...]  # the mention of that time, if it stands in the text
    datelines: frozenset[int]  # the mentions that give the article's own date


def read_eventstoryline(path: Path) -> list[DatedArticle]:
    """The articles of one of the corpus's archives."""
    with tarfile.open(path) as archive:
        files = {
            member.name.removesuffix(".xml"): content.read()
            for member in archive
            if member.name.endswith(".xml") and (content := archive.extractfile(member))
        }
    return [_article(fromstring(files[name]), name) for name in sorted(files)]


def _article(root: Element, name: str) -> DatedArticle:
    times = {each.attrib["m_id"]: each for each in root.iterfind("Markables/*[@value]")}
    values = {key: days for key, time in times.items() if (days := _days(time.attrib["value"]))}
    datelines = [key for key, time in times.items() if time.get("DCT") == "TRUE" and key in values]
    # An event may lie in several times, of which the narrowest says most.
    links = [link for link in _containing(root) if link[1] in values and link[0] not in times]
    within = dict(sorted(links, key=lambda link: values[link[1]].start - values[link[1]].end))

    # Without relations, each mention is a chain that is named after its markable.
    for relations in root.findall("Relations"):
        root.remove(relations)
    labelled = read_article(tostring(root), name)
    keys = [chain.rpartition("/m")[2] for chain in labelled.chains]
    positions = {key: position for position, key in enumerate(keys)}
    published = values[datelines[0]].start.isoformat() if datelines else None
    return DatedArticle(
        replace(labelled.document, date=published),
        days=tuple(values.get(within.get(key, key)) for key in keys),
        anchors=tuple(positions.get(within.get(key, key)) for key in keys),
        datelines=frozenset(positions[key] for key in datelines if key in positions),
    )


def _containing(root: Element) -> Iterator[tuple[str, str]]:
    """Pairs of markables, of which the first lies within the second."""
    for link in root.iterfind("Relations/TLINK[@relType='CONTAINS']"):
        for source in link.findall("source"):
            for target in link.findall("target"):
                yield target.attrib["m_id"], source.attrib["m_id"]


def _days(value: str) -> Days | None:
    """The days of a TimeML value. A duration, a season or a vague time has none."""
    if not (match := _VALUE.fullmatch(value.strip())):
        return None
    year, week, weekend, month, day = match.groups()
    if week:
        monday = date.fromisocalendar(int(year), 1, 1) + timedelta(weeks=int(week) - 1)
        return period("weekend" if weekend else "week", monday)
    if day:
        return one_day(date(int(year), int(month), int(day)))
    return months(int(year), int(month)) if month else months(int(year), 1, 12)
