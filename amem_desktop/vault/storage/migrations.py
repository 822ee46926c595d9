"""The vault's format, as the steps that build it. Never edit a released step: add one.

There are primary keys and no foreign keys, because DuckDB cannot update a referenced row's
lists. `check.py` verifies the references instead.
"""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from amem_desktop.vault.storage.session import Session

Migration: TypeAlias = Callable[[Session], None]

_FIRST_SCHEMA = """
CREATE TABLE meta (key VARCHAR PRIMARY KEY, value VARCHAR NOT NULL);

CREATE TABLE changes (
    seq BIGINT PRIMARY KEY, group_seq BIGINT NOT NULL, made_at DOUBLE NOT NULL,
    kind VARCHAR NOT NULL, actor VARCHAR NOT NULL, summary VARCHAR NOT NULL,
    note_id BIGINT, cause_note_id BIGINT, call_id BIGINT, reverts BIGINT
);

CREATE TABLE conversations (
    id BIGINT PRIMARY KEY, key VARCHAR NOT NULL, title VARCHAR NOT NULL,
    format VARCHAR NOT NULL, source VARCHAR NOT NULL
);
CREATE TABLE turns (
    id BIGINT PRIMARY KEY, conversation_id BIGINT NOT NULL, source_id VARCHAR NOT NULL,
    speaker VARCHAR NOT NULL, role VARCHAR, time VARCHAR, epoch DOUBLE,
    text VARCHAR NOT NULL, text_key BIGINT NOT NULL, import_seq BIGINT NOT NULL
);

-- A version was current from the change valid_from until the change valid_to.
CREATE TABLE turn_versions (id BIGINT NOT NULL, valid_from BIGINT NOT NULL, valid_to BIGINT);
CREATE TABLE note_versions (
    id BIGINT NOT NULL, valid_from BIGINT NOT NULL, valid_to BIGINT,
    content VARCHAR NOT NULL, speaker VARCHAR NOT NULL, time VARCHAR,
    keywords VARCHAR[] NOT NULL, tags VARCHAR[] NOT NULL, context VARCHAR NOT NULL,
    memory_type VARCHAR NOT NULL, state VARCHAR NOT NULL, archived BOOLEAN NOT NULL,
    turn_ids BIGINT[] NOT NULL, locked VARCHAR[] NOT NULL,
    epoch DOUBLE, text_key BIGINT NOT NULL
);
CREATE TABLE link_versions (
    id BIGINT NOT NULL, valid_from BIGINT NOT NULL, valid_to BIGINT,
    source BIGINT NOT NULL, target BIGINT NOT NULL, relation VARCHAR NOT NULL,
    origin VARCHAR NOT NULL, reason VARCHAR NOT NULL, strength DOUBLE NOT NULL,
    removed BOOLEAN NOT NULL
);

CREATE VIEW live_turns AS
    SELECT * FROM turns WHERE id IN (SELECT id FROM turn_versions WHERE valid_to IS NULL);
CREATE VIEW live_notes AS SELECT * FROM note_versions WHERE valid_to IS NULL AND NOT archived;
CREATE VIEW live_links AS
    SELECT * FROM link_versions WHERE valid_to IS NULL AND NOT removed
        AND source IN (SELECT id FROM live_notes) AND target IN (SELECT id FROM live_notes);

-- Insert-only. Part 0 is a text's first passage, and start and stop are character offsets.
CREATE TABLE vectors (
    space VARCHAR NOT NULL, text_key BIGINT NOT NULL, part INTEGER NOT NULL,
    start INTEGER NOT NULL, stop INTEGER NOT NULL, vector FLOAT[] NOT NULL
);

-- A row is work still owed. It is deleted in the transaction that stores its result.
CREATE TABLE jobs (
    kind VARCHAR NOT NULL, subject BIGINT NOT NULL, priority DOUBLE NOT NULL,
    failure VARCHAR, PRIMARY KEY (kind, subject)
);

CREATE TABLE model_calls (
    id BIGINT PRIMARY KEY, made_at DOUBLE NOT NULL, purpose VARCHAR NOT NULL,
    model VARCHAR NOT NULL, note_id BIGINT, prompt VARCHAR NOT NULL, reply VARCHAR NOT NULL,
    prompt_tokens INTEGER NOT NULL, output_tokens INTEGER NOT NULL, seconds DOUBLE NOT NULL,
    error VARCHAR
);

CREATE TABLE places (
    view VARCHAR NOT NULL, note_id BIGINT NOT NULL, x FLOAT NOT NULL, y FLOAT NOT NULL,
    topic INTEGER NOT NULL, subtopic INTEGER NOT NULL, fitted BOOLEAN NOT NULL
);
CREATE TABLE topics (
    view VARCHAR NOT NULL, level INTEGER NOT NULL, id INTEGER NOT NULL,
    name VARCHAR NOT NULL, given_name VARCHAR
);
"""


def _create_first_schema(session: Session) -> None:
    session.run(_FIRST_SCHEMA)


def _add_wikilinks(session: Session) -> None:
    """Which imported Markdown note links to which, as the ids of their conversations."""
    session.run("CREATE TABLE wikilinks (source BIGINT NOT NULL, target BIGINT NOT NULL)")


_RELEVANCE_SCHEMA = """
-- A key is a turn's id, or the negated id of a note that has no turn.
CREATE TABLE queries (
    id BIGINT PRIMARY KEY, made_at DOUBLE NOT NULL, text VARCHAR NOT NULL, judge VARCHAR NOT NULL,
    found INTEGER NOT NULL, judged INTEGER NOT NULL, seq BIGINT NOT NULL,
    space VARCHAR NOT NULL, vector FLOAT[] NOT NULL
);
CREATE TABLE cells (
    query_id BIGINT NOT NULL, key BIGINT NOT NULL, found_at INTEGER, place INTEGER,
    first_stage DOUBLE, estimate DOUBLE, score DOUBLE, version BIGINT NOT NULL, leaning DOUBLE
);
CREATE TABLE corrections (
    query_id BIGINT NOT NULL, key BIGINT NOT NULL, relevant BOOLEAN NOT NULL,
    made_at DOUBLE NOT NULL
);
CREATE TABLE exchanges (
    query_id BIGINT NOT NULL, thread BIGINT NOT NULL, question VARCHAR NOT NULL,
    outcome VARCHAR NOT NULL, answer VARCHAR NOT NULL, model VARCHAR NOT NULL,
    warning VARCHAR NOT NULL, prompt VARCHAR NOT NULL, call_ids BIGINT[] NOT NULL
);
CREATE TABLE evidence (
    query_id BIGINT NOT NULL, number INTEGER NOT NULL, key BIGINT NOT NULL,
    passage VARCHAR NOT NULL, place INTEGER NOT NULL, score DOUBLE, superseded BOOLEAN NOT NULL,
    quote VARCHAR NOT NULL
);
"""


def _add_relevance(session: Session) -> None:
    session.run(_RELEVANCE_SCHEMA)


_WORKSPACE_SCHEMA = """
ALTER TABLE note_versions ADD COLUMN section VARCHAR DEFAULT '';
ALTER TABLE note_versions ADD COLUMN citations VARCHAR;
CREATE OR REPLACE VIEW live_notes AS
    SELECT * FROM note_versions WHERE valid_to IS NULL AND NOT archived;
ALTER TABLE exchanges ADD COLUMN example_id BIGINT;

CREATE TABLE workspace_read (turn_id BIGINT PRIMARY KEY);
CREATE TABLE workspace_steps (
    id BIGINT PRIMARY KEY, tool VARCHAR, text VARCHAR NOT NULL, feedback VARCHAR NOT NULL,
    succeeded BOOLEAN NOT NULL, tokens INTEGER NOT NULL, seconds DOUBLE NOT NULL, note_id BIGINT,
    made_at DOUBLE NOT NULL
);
CREATE TABLE strategies (
    id BIGINT PRIMARY KEY, text VARCHAR NOT NULL, adopted BOOLEAN NOT NULL, score DOUBLE,
    rival_score DOUBLE, probes INTEGER NOT NULL, feedback VARCHAR NOT NULL, made_at DOUBLE NOT NULL
);
"""


def _add_workspace(session: Session) -> None:
    session.run(_WORKSPACE_SCHEMA)


_EPISODE_SCHEMA = """
-- Insert-only. source_id and steps are JSON; the other numbers follow from the steps.
CREATE TABLE episodes (
    id BIGINT PRIMARY KEY, source_id VARCHAR NOT NULL, source VARCHAR NOT NULL,
    task VARCHAR NOT NULL, start VARCHAR NOT NULL, reward DOUBLE, setting VARCHAR NOT NULL,
    mode VARCHAR, model VARCHAR NOT NULL, steps VARCHAR NOT NULL, digest BIGINT NOT NULL,
    length INTEGER NOT NULL, tokens BIGINT NOT NULL, advised INTEGER NOT NULL,
    changed INTEGER NOT NULL
);
CREATE TABLE episode_versions (
    id BIGINT NOT NULL, valid_from BIGINT NOT NULL, valid_to BIGINT, outcome VARCHAR NOT NULL
);
CREATE VIEW live_episodes AS
    SELECT e.*, outcome FROM episodes e JOIN episode_versions USING (id) WHERE valid_to IS NULL;
"""


def _add_episodes(session: Session) -> None:
    session.run(_EPISODE_SCHEMA)


_AGENT_SCHEMA = """
ALTER TABLE note_versions ADD COLUMN item_key VARCHAR DEFAULT '';
ALTER TABLE note_versions ADD COLUMN item VARCHAR DEFAULT '';
CREATE OR REPLACE VIEW live_notes AS
    SELECT * FROM note_versions WHERE valid_to IS NULL AND NOT archived;

-- Turns that join a conversation after it was shared have higher ids, and stay hidden.
CREATE TABLE shared (conversation_id BIGINT PRIMARY KEY, last_turn_id BIGINT NOT NULL);
CREATE TABLE visits (name VARCHAR PRIMARY KEY, group_seq BIGINT NOT NULL);
-- The note or episode that a request made, so that sending it again makes no other.
CREATE TABLE requests (name VARCHAR PRIMARY KEY, made BIGINT NOT NULL);
"""


def _add_agents(session: Session) -> None:
    session.run(_AGENT_SCHEMA)


_SAFETY_SCHEMA = """
-- names are those of the files that it was imported from, the latest first.
CREATE TABLE sources (
    id BIGINT PRIMARY KEY, names VARCHAR[] NOT NULL, folder VARCHAR NOT NULL,
    account VARCHAR NOT NULL
);
CREATE TABLE new_conversations (
    id BIGINT PRIMARY KEY, key VARCHAR NOT NULL, title VARCHAR NOT NULL,
    format VARCHAR NOT NULL, source BIGINT NOT NULL
);
CREATE TABLE imported_episodes (
    episode_id BIGINT PRIMARY KEY, source BIGINT NOT NULL, shared BOOLEAN NOT NULL
);
-- Hidden one by one, so that sharing their source leaves them hidden.
CREATE TABLE withheld (conversation_id BIGINT PRIMARY KEY);

-- Salted digests of what was erased. Those of one whole conversation have the same grave.
CREATE TABLE tombstones (mark BIGINT NOT NULL, grave BIGINT);

CREATE TABLE topic_renames (
    seq BIGINT PRIMARY KEY, view VARCHAR NOT NULL, level INTEGER NOT NULL,
    cluster INTEGER NOT NULL, old_name VARCHAR, new_name VARCHAR
);
"""
# Conversations are one source if they have one file name and imports that overlap.
_SOURCES_OF_CONVERSATIONS = """
CREATE TEMP TABLE members AS
WITH RECURSIVE
    imports AS (
        SELECT DISTINCT c.id, source AS name, coalesce(import_seq, 0) AS seq
        FROM conversations c LEFT JOIN turns ON conversation_id = c.id),
    touching AS (
        SELECT DISTINCT name, a.seq, b.seq AS other FROM imports a JOIN imports b USING (id, name)),
    reached AS (
        FROM touching UNION
        SELECT r.name, r.seq, t.other FROM reached r
        JOIN touching t ON t.name = r.name AND t.seq = r.other)
SELECT id, name, dense_rank() OVER (ORDER BY min(other), name) AS source
FROM imports JOIN reached USING (name, seq) GROUP BY id, name;

INSERT INTO sources SELECT DISTINCT source, [name], '', '' FROM members;
INSERT INTO new_conversations
    SELECT id, key, title, format, m.source FROM conversations JOIN members m USING (id);
DROP TABLE members;
DROP TABLE conversations;
ALTER TABLE new_conversations RENAME TO conversations;
"""
# Only the summary of its change tells an imported episode from one that was played or recorded.
_SOURCES_OF_EPISODES = """
CREATE TEMP TABLE members AS
SELECT id, if(summary LIKE '% files', source, regexp_extract(summary, '(?s) from (.*)', 1)) AS name
FROM (SELECT id, min(valid_from) AS seq FROM episode_versions GROUP BY id) JOIN changes USING (seq)
    JOIN episodes USING (id)
WHERE actor = 'user' AND summary LIKE 'Imported % from %'
    AND summary NOT LIKE '% from the walkthroughs of %';

INSERT INTO sources
    SELECT (SELECT count(*) FROM sources) + row_number() OVER (ORDER BY name), [name], '', ''
    FROM (SELECT DISTINCT name FROM members WHERE name NOT IN (SELECT names[1] FROM sources));
INSERT INTO imported_episodes
    SELECT m.id, max(s.id), false FROM members m JOIN sources s ON names[1] = name GROUP BY m.id;
DROP TABLE members;
"""


def _add_sources_and_tombstones(session: Session) -> None:
    for script in (_SAFETY_SCHEMA, _SOURCES_OF_CONVERSATIONS, _SOURCES_OF_EPISODES):
        session.run(script)


_TYPED_ITEM_SCHEMA = """
-- item_kind is 'turn' or 'note', and item_id is the id of that turn or note.
CREATE TABLE new_cells (
    query_id BIGINT NOT NULL, item_kind VARCHAR NOT NULL, item_id BIGINT NOT NULL,
    found_at INTEGER, place INTEGER, first_stage DOUBLE, estimate DOUBLE, score DOUBLE,
    version BIGINT NOT NULL, leaning DOUBLE
);
CREATE TABLE new_corrections (
    query_id BIGINT NOT NULL, item_kind VARCHAR NOT NULL, item_id BIGINT NOT NULL,
    relevant BOOLEAN NOT NULL, made_at DOUBLE NOT NULL
);
CREATE TABLE new_evidence (
    query_id BIGINT NOT NULL, number INTEGER NOT NULL, item_kind VARCHAR NOT NULL,
    item_id BIGINT NOT NULL, passage VARCHAR NOT NULL, place INTEGER NOT NULL, score DOUBLE,
    superseded BOOLEAN NOT NULL, quote VARCHAR NOT NULL
);
"""


def _replace_signed_keys(session: Session) -> None:
    session.run(_TYPED_ITEM_SCHEMA)
    for table in ("cells", "corrections", "evidence"):
        session.run(
            f"INSERT INTO new_{table} BY NAME SELECT * EXCLUDE (key), "
            f"if(key < 0, 'note', 'turn') AS item_kind, abs(key) AS item_id FROM {table}"
        )
        session.run(f"DROP TABLE {table}")
        session.run(f"ALTER TABLE new_{table} RENAME TO {table}")


# For a few notes DuckDB would unpack the dictionaries of thousands, which doubles the time.
_PLAIN = "USING COMPRESSION uncompressed"
_TITLE_AND_FACT_SCHEMA = f"""
CREATE TABLE new_note_versions (
    id BIGINT NOT NULL, valid_from BIGINT NOT NULL, valid_to BIGINT,
    content VARCHAR NOT NULL {_PLAIN}, speaker VARCHAR NOT NULL, time VARCHAR {_PLAIN},
    keywords VARCHAR[] NOT NULL {_PLAIN}, tags VARCHAR[] NOT NULL {_PLAIN},
    context VARCHAR NOT NULL {_PLAIN},
    memory_type VARCHAR NOT NULL, state VARCHAR NOT NULL, archived BOOLEAN NOT NULL,
    turn_ids BIGINT[] NOT NULL, locked VARCHAR[] NOT NULL, epoch DOUBLE, text_key BIGINT NOT NULL,
    section VARCHAR DEFAULT '', citations VARCHAR, item_key VARCHAR DEFAULT '',
    item VARCHAR DEFAULT '', given_title VARCHAR DEFAULT '' {_PLAIN}, subject VARCHAR DEFAULT '',
    replaces BIGINT[] DEFAULT [], retired_at VARCHAR
);
INSERT INTO new_note_versions BY NAME FROM note_versions;
DROP TABLE note_versions;
ALTER TABLE new_note_versions RENAME TO note_versions;
CREATE VIEW notes_and_facts AS
    SELECT * FROM note_versions WHERE valid_to IS NULL AND NOT archived;
-- Without the facts that refining wrote, which are shown inside their notes.
CREATE OR REPLACE VIEW live_notes AS
    SELECT * FROM note_versions WHERE valid_to IS NULL AND NOT archived AND section != 'Facts';
"""


_GIVEN_ON_MAPS = """
SELECT t.given_name, g.level, g.id
FROM topics t
    JOIN places m ON m.view = t.view AND t.id = if(t.level = 0, m.topic, m.subtopic)
    JOIN places p ON p.view = 'graph' AND p.note_id = m.note_id
    JOIN topics g ON g.view = 'graph' AND g.id = if(g.level = 0, p.topic, p.subtopic)
WHERE t.view != 'graph' AND t.given_name IS NOT NULL
GROUP BY t.view, t.level, t.id, t.given_name, g.level, g.id
ORDER BY count(*) * if(g.level = t.level, 2, 1) DESC, t.given_name, g.level, g.id
"""


def _share_topics(session: Session) -> None:
    """The maps now show the graph's topics. A name given on a map passes to the cluster with the
    most of its notes that has no given name, or else is added to the name of the likeliest."""
    named = "SELECT level, id, given_name FROM topics WHERE view = 'graph' AND given_name NOT NULL"
    given = {(level, cluster): name for level, cluster, name in session.rows(named)}
    claims = session.rows(_GIVEN_ON_MAPS)
    kept = set(given.values())
    for may_join in (False, True):
        for name, level, cluster in claims:
            if name not in kept and ((old := given.get((level, cluster))) is None or may_join):
                given[level, cluster] = f"{old} / {name}" if old else name
                kept.add(name)
    session.run("DELETE FROM topics WHERE view != 'graph'")
    for (level, cluster), name in given.items():
        update = "UPDATE topics SET given_name = ? WHERE level = ? AND id = ?"
        session.run(update, name, level, cluster)


# What the user set for a conversation. One that was never renamed or pinned has no version.
_CONVERSATION_SCHEMA = """
CREATE TABLE conversation_versions (
    id BIGINT NOT NULL, valid_from BIGINT NOT NULL, valid_to BIGINT,
    given_title VARCHAR NOT NULL, pinned BOOLEAN NOT NULL
);
CREATE VIEW titled_conversations AS
    SELECT c.* REPLACE (coalesce(nullif(given_title, ''), title) AS title),
        coalesce(pinned, false) AS pinned
    FROM conversations c LEFT JOIN (FROM conversation_versions WHERE valid_to IS NULL) USING (id);
"""


# scope and claims are JSON. A pinned question has a digest of the evidence that it last had.
_ANSWER_SCHEMA = """
ALTER TABLE exchanges ADD COLUMN form VARCHAR DEFAULT 'fact';
ALTER TABLE exchanges ADD COLUMN scope VARCHAR DEFAULT '{}';
ALTER TABLE exchanges ADD COLUMN claims VARCHAR DEFAULT '[]';
ALTER TABLE exchanges ADD COLUMN notes_in_scope INTEGER DEFAULT 0;
ALTER TABLE exchanges ADD COLUMN repeats BIGINT;
ALTER TABLE exchanges ADD COLUMN pinned_digest BIGINT;
ALTER TABLE exchanges ADD COLUMN saved_as BIGINT;
CREATE TABLE new_evidence (
    query_id BIGINT NOT NULL, number INTEGER NOT NULL, item_kind VARCHAR NOT NULL,
    item_id BIGINT NOT NULL, passage VARCHAR NOT NULL, place INTEGER NOT NULL, score DOUBLE,
    outdated VARCHAR NOT NULL, quote VARCHAR NOT NULL, gist VARCHAR NOT NULL,
    is_brief BOOLEAN NOT NULL, heading VARCHAR NOT NULL
);
INSERT INTO new_evidence BY NAME
    SELECT * EXCLUDE (superseded), if(superseded, passage, '') AS outdated, passage AS gist,
        false AS is_brief, '' AS heading FROM evidence;
DROP TABLE evidence;
ALTER TABLE new_evidence RENAME TO evidence;
"""


# file is a name in the folder of attachments. A turn with read_from holds the text or the
# description of a file of that turn.
_ATTACHMENT_SCHEMA = """
CREATE TABLE attachments (
    turn_id BIGINT NOT NULL, file VARCHAR NOT NULL, name VARCHAR NOT NULL, kind VARCHAR NOT NULL,
    position INTEGER NOT NULL, is_read BOOLEAN NOT NULL DEFAULT false,
    is_described BOOLEAN NOT NULL DEFAULT false, PRIMARY KEY (turn_id, file)
);
ALTER TABLE turns ADD COLUMN read_from BIGINT;
CREATE OR REPLACE VIEW live_turns AS
    SELECT * FROM turns WHERE id IN (SELECT id FROM turn_versions WHERE valid_to IS NULL);
"""


def _upgrade_to_format_7(session: Session) -> None:
    _add_sources_and_tombstones(session)
    _replace_signed_keys(session)
    session.run(_TITLE_AND_FACT_SCHEMA)
    _share_topics(session)
    session.run(_CONVERSATION_SCHEMA)
    session.run(_ANSWER_SCHEMA)
    session.run(_ATTACHMENT_SCHEMA)


MIGRATIONS: Sequence[Migration] = (
    _create_first_schema,
    _add_wikilinks,
    _add_relevance,
    _add_workspace,
    _add_episodes,
    _add_agents,
    _upgrade_to_format_7,
)
"""A vault of format version N has had the first N of these."""


def stored_version(session: Session) -> int:
    return int(session.value("SELECT value FROM meta WHERE key = 'format_version'"))


def migrate(session: Session, migrations: Sequence[Migration], stored: int) -> None:
    """Each step commits with its version number, so a failed one leaves the version before."""
    for version in range(stored, len(migrations)):
        with session.transaction():
            migrations[version](session)
            session.run("INSERT OR REPLACE INTO meta VALUES ('format_version', ?)", version + 1)
