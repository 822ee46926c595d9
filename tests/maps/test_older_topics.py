"""A vault of format 6 clustered and named each view on its own."""

import lzma

import duckdb

from amem_desktop.maps.records import View
from amem_desktop.system.folders import DATABASE_FILE
from amem_desktop.vault.settings import ModelChoice
from tests.support.samples import wait_for
from tests.vault.kept_vaults import FOLDER


def write_old_vault(vault, *given):
    """The graph has notes 1 and 2 in topic 0 and the rest in 1. The maps number them 1 and 0."""
    vault.mkdir()
    (vault / DATABASE_FILE).write_bytes(
        lzma.decompress((FOLDER / "format-6.duckdb.xz").read_bytes())
    )
    with duckdb.connect(vault / DATABASE_FILE) as old:
        old.sql(
            """DELETE FROM topics; DELETE FROM places WHERE view != 'graph';
            UPDATE places SET topic = (note_id > 2)::INT, subtopic = (note_id > 2)::INT;
            INSERT INTO places SELECT other, note_id, y, x, 1 - topic, 1 - topic, fitted
                FROM places, (VALUES ('umap'), ('tsne')) v(other);
            INSERT INTO topics SELECT DISTINCT view, level, topic, 'Old · style', NULL
                FROM places, range(2) r(level)"""
        )
        for view, level, cluster, name in given:
            update = "UPDATE topics SET given_name = ? WHERE view = ? AND level = ? AND id = ?"
            old.execute(update, [name, view, level, cluster])


def test_every_name_given_in_any_view_survives(vault, open_engine):
    write_old_vault(
        vault,
        ("umap", 0, 0, "Kitchen"),
        ("graph", 0, 0, "Garden"),
        ("tsne", 1, 1, "Garden"),
        ("umap", 0, 1, "Balcony"),
        ("tsne", 0, 1, "Tomatoes"),
    )

    engine = open_engine()

    for view in View:
        shown = engine.maps.graph(view, None)
        assert shown.topic_names == {0: "Garden / Tomatoes", 1: "Kitchen"}
        assert shown.subtopic_names[0] == "Balcony"


def test_its_own_names_are_made_again_and_given_ones_stay(vault, open_engine):
    write_old_vault(vault, ("umap", 0, 0, "Kitchen"))
    engine = open_engine()

    engine.subscribe(ModelChoice("", ""), lambda _: None)

    wait_for(lambda: "·" not in engine.maps.graph(View.GRAPH, None).topic_names[0])
    assert engine.maps.graph(View.GRAPH, None).topic_names[1] == "Kitchen"
