"""The file's format. docs/storage.md explains it."""

APPLICATION_ID = int.from_bytes(b"HMem", "big")
FORMAT_VERSION = 1

TABLES = (
    """CREATE TABLE profiles (
        name TEXT PRIMARY KEY,
        last_id INTEGER NOT NULL,
        indexed_id INTEGER NOT NULL, -- later memories are not in the postings yet
        unindexed INTEGER NOT NULL,  -- how many of those there are
        edition INTEGER NOT NULL,    -- random; changes when readers must drop what they cached
        lexicon INTEGER NOT NULL,    -- the oldest lexicon that any memory was derived with
        rebuild_lexicon INTEGER NOT NULL, -- the lexicon that a rebuild is heading for
        rebuilt_id INTEGER NOT NULL       -- and how far it has come
    ) WITHOUT ROWID""",
    # The columns after `profile` are the fields of `records.Entry`. Empty lists are NULL.
    """CREATE TABLE memories (
        id INTEGER PRIMARY KEY AUTOINCREMENT, profile TEXT NOT NULL,
        content TEXT NOT NULL, at REAL NOT NULL, offset INTEGER NOT NULL,
        speaker TEXT, session TEXT, ref TEXT, project TEXT, tags TEXT,
        given TEXT, annotation TEXT, document INTEGER, origin TEXT, follows INTEGER NOT NULL,
        pinned INTEGER NOT NULL, said_at REAL NOT NULL, used_at REAL NOT NULL,
        uses INTEGER NOT NULL, slept_at REAL, resolved_at REAL, deleted_at REAL, endings TEXT,
        kind TEXT NOT NULL, importance REAL NOT NULL, valence REAL NOT NULL, arousal REAL NOT NULL,
        emotion TEXT NOT NULL, due TEXT, entity TEXT, level TEXT, marks TEXT, names TEXT,
        fingerprint INTEGER NOT NULL, lexicon INTEGER NOT NULL, ended_at REAL, dormant_at REAL,
        packed BLOB NOT NULL -- its cues and its claims, compressed against its content
    )""",
    "CREATE INDEX by_time ON memories (profile, at)",
    "CREATE INDEX by_repeat ON memories (profile, said_at) WHERE said_at > at",
    "CREATE INDEX by_words ON memories (fingerprint, at)",
    "CREATE UNIQUE INDEX by_ref ON memories (profile, ref) WHERE ref IS NOT NULL",
    """CREATE INDEX by_dormancy ON memories (profile, dormant_at)
        WHERE deleted_at IS NULL AND ended_at IS NULL""",
    "CREATE INDEX by_deletion ON memories (profile, at) WHERE deleted_at IS NOT NULL",
    "CREATE INDEX by_origin ON memories (profile, origin) WHERE origin IS NOT NULL",
    "CREATE INDEX by_document ON memories (document) WHERE document IS NOT NULL",
    """CREATE TABLE history (
        memory_id INTEGER NOT NULL, at REAL NOT NULL, action TEXT NOT NULL, detail TEXT NOT NULL
    )""",
    "CREATE INDEX history_by_memory ON history (memory_id)",
    "CREATE TABLE documents (id INTEGER PRIMARY KEY, profile TEXT NOT NULL, content TEXT NOT NULL)",
    # `memory_id` is the memory that taught it, or 0 when it was set by hand.
    """CREATE TABLE aliases (
        profile TEXT, memory_id INTEGER, canonical TEXT, alias TEXT,
        PRIMARY KEY (profile, memory_id, canonical, alias)
    ) WITHOUT ROWID""",
    """CREATE TABLE settings (
        profile TEXT, name TEXT, value NOT NULL, PRIMARY KEY (profile, name)
    ) WITHOUT ROWID""",
    # Digests of what was deleted for good, so that an import does not bring it back.
    "CREATE TABLE erased (profile TEXT, digest BLOB, PRIMARY KEY (profile, digest)) WITHOUT ROWID",
    """CREATE TABLE imports (
        id INTEGER PRIMARY KEY AUTOINCREMENT, profile TEXT NOT NULL, source TEXT NOT NULL,
        at TEXT NOT NULL, finished INTEGER NOT NULL
    )""",
    # Digests of the source records that imports have read, so that none is taken in twice.
    """CREATE TABLE import_keys (
        profile TEXT, key BLOB, origin TEXT NOT NULL, stored INTEGER NOT NULL,
        PRIMARY KEY (profile, key)
    ) WITHOUT ROWID""",
    # What an import changed in an older memory, as JSON: {field: [before, after]}.
    """CREATE TABLE import_changes (
        profile TEXT NOT NULL, origin TEXT NOT NULL, memory_id INTEGER NOT NULL,
        fields TEXT NOT NULL
    )""",
    "CREATE INDEX import_changes_by_memory ON import_changes (memory_id)",
    """CREATE TRIGGER import_changes_of_erased AFTER DELETE ON memories
        BEGIN DELETE FROM import_changes WHERE memory_id = old.id; END""",
    # An embedding model's vector for a memory. It goes when the words do.
    """CREATE TABLE vectors (
        memory_id INTEGER PRIMARY KEY, profile TEXT NOT NULL, model TEXT NOT NULL,
        signs BLOB NOT NULL, vector BLOB NOT NULL
    )""",
    "CREATE INDEX vector_signs ON vectors (profile, model, memory_id, signs)",
    """CREATE TRIGGER vector_of_erased AFTER DELETE ON memories
        BEGIN DELETE FROM vectors WHERE memory_id = old.id; END""",
    """CREATE TRIGGER vector_of_reworded AFTER UPDATE OF content ON memories
        BEGIN DELETE FROM vectors WHERE memory_id = old.id; END""",
    # The rest is an index of `memories`, and can be rebuilt from it.
    """CREATE TABLE postings (
        profile TEXT, block INTEGER, cue TEXT, ids BLOB NOT NULL, PRIMARY KEY (profile, block, cue)
    ) WITHOUT ROWID""",
    """CREATE TABLE claim_keys (
        profile TEXT, key INTEGER, ended INTEGER, at REAL, memory_id INTEGER, number INTEGER,
        digest INTEGER NOT NULL, is_news INTEGER NOT NULL,
        PRIMARY KEY (profile, key, ended, at, memory_id, number)
    ) WITHOUT ROWID""",
    # Memory `memory_id` was 'ended by' `other`, or was 'drawn from' it.
    """CREATE TABLE links (
        profile TEXT, other INTEGER, relation TEXT, memory_id INTEGER,
        PRIMARY KEY (profile, other, relation, memory_id)
    ) WITHOUT ROWID""",
)
