"""From format 1 to 2. The contents stay as they are, and gain their lookups."""

import json
import sqlite3

from graphcoref.collection.index import contents, matching, neighbours, stories
from graphcoref.collection.index.corrections import stored_corrections
from graphcoref.collection.index.database import transaction
from graphcoref.collection.index.editing import constrain, load_chains
from graphcoref.collection.index.schema import LOOKUPS
from graphcoref.data.documents import Origin
from graphcoref.progress import track


def upgrade(database: sqlite3.Connection) -> None:
    """All of it or nothing. It reads no article again, and changes no chain and no id."""
    with transaction(database):
        found = stories.story_numbers(database)
        for statement in LOOKUPS:
            database.execute(statement)
        stories.save_stories(database, found)
        rows = (map(json.loads, row) for row in database.execute("SELECT id, origin FROM origins"))
        matching.save_origins(database, {name: each and Origin(*each) for name, each in rows})

        entries = contents.entries(database)
        neighbours.post(database, track(entries, "Upgrading the index"))
        contents.count_terms(database, (contents.bare(database, each) for each in entries), 1)
        held, catalog = load_chains(database, entries)
        held.enter(held.codes, catalog.names(), first=0)
        constrain(held, stored_corrections(database))
