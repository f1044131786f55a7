"""An index's tables. Ids and texts are stored as JSON, which can spell any Python string."""

from graphcoref.collection import store

FORMAT_VERSION = 2

# All that an index knows, and all that a reader needs. Format 1 had no more.
CONTENTS = (
    store.SCHEMA,
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT)",
    """CREATE TABLE documents (
        place INTEGER PRIMARY KEY,  -- the order in which they were given
        rank INTEGER,               -- the order of their mentions' rows
        id TEXT UNIQUE, key TEXT, text_key TEXT,
        first_mention INTEGER,      -- the number in the id of its first mention
        record TEXT                 -- text, date and meta
    )""",
    "CREATE TABLE linkings (rank INTEGER PRIMARY KEY, arrays BLOB)",
    "CREATE TABLE merges (lost INTEGER PRIMARY KEY, kept INTEGER)",
)

_COUNT = """INSERT INTO uses VALUES (new.chain, new.name, 1)
    ON CONFLICT (chain, name) DO UPDATE SET count = count + 1;"""
_UNCOUNT = """UPDATE uses SET count = count - 1 WHERE chain = old.chain AND name = old.name;
    DELETE FROM uses WHERE chain = old.chain AND name = old.name AND count = 0;"""

# What format 2 adds, so that an addition finds the few rows that it needs.
LOOKUPS = (
    "CREATE UNIQUE INDEX documents_by_rank ON documents (rank)",
    "CREATE INDEX documents_by_key ON documents (key)",
    "CREATE INDEX documents_by_text ON documents (text_key)",
    # Some indexes of format 1 have this table, without its last column.
    "CREATE TABLE IF NOT EXISTS origins (id TEXT PRIMARY KEY, origin TEXT)",
    "ALTER TABLE origins ADD COLUMN file_part TEXT",
    "CREATE INDEX origins_by_part ON origins (file_part)",
    # Each document under its weightiest terms.
    """CREATE TABLE postings (
        term INTEGER, weight INTEGER, rank INTEGER, PRIMARY KEY (term, weight, rank)
    ) WITHOUT ROWID""",
    "CREATE INDEX postings_by_rank ON postings (rank)",
    # `name` is a hash, and 0 for a mention that is no name.
    """CREATE TABLE mentions (
        number INTEGER PRIMARY KEY, rank INTEGER, chain INTEGER, name INTEGER
    )""",
    "CREATE INDEX mentions_by_chain ON mentions (chain, name)",
    """CREATE TABLE uses (
        chain INTEGER, name INTEGER, count INTEGER, PRIMARY KEY (chain, name)
    ) WITHOUT ROWID""",
    "CREATE INDEX uses_by_name ON uses (name, count) WHERE name != 0",
    f"CREATE TRIGGER entered AFTER INSERT ON mentions BEGIN {_COUNT} END",
    f"CREATE TRIGGER moved AFTER UPDATE ON mentions BEGIN {_UNCOUNT} {_COUNT} END",
    f"CREATE TRIGGER erased AFTER DELETE ON mentions BEGIN {_UNCOUNT} END",
    # The mentions that each name of a rule speaks of.
    "CREATE TABLE worded (mention INTEGER, name TEXT, PRIMARY KEY (mention, name)) WITHOUT ROWID",
    "CREATE TABLE stories (rank INTEGER PRIMARY KEY, story INTEGER)",
    "CREATE INDEX stories_by_number ON stories (story)",
    # In how many documents each of the stories' terms occurs.
    "CREATE TABLE spread (term TEXT PRIMARY KEY, count INTEGER) WITHOUT ROWID",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)
