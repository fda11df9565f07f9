from portal.catalogue.inclusion import include_waiting
from portal.catalogue.models import Collection, Mention
from portal.desk import operations as do
from portal.desk.source_pages import page_image
from portal.ingest.reading import read_sources
from portal.ingest.states import read_again
from portal.ingest.storing import store_file
from tests.portal.desk.shelf import assert_sound, state
from tests.support.papers import HANDBOOK, STORMS, write_papers


def read(sources):
    list(read_sources(sources))
    include_waiting()


def test_decisions_and_their_undoing_outlast_reading_the_files_again(user, tmp_path):
    collection, sources = Collection.objects.create(name="Shores"), []
    for path in write_papers(tmp_path / "papers"):
        with path.open("rb") as content:
            sources.append(store_file(collection, path.name, content).source_id)
    read(sources)
    before = state()
    header = Mention.objects.describing().get(work__title=STORMS)
    tides, crabs, handbook = header.references.order_by("position")
    assert handbook.work.title == HANDBOOK
    done = [
        do.edit_work(user, header.work_id, {"volume": "22"}),
        do.fix_reference(user, tides.id, tides.record["raw"].replace("45-61", "45-62")),
        do.remove_mentions(user, [crabs.id]),
        do.split_work(user, [handbook.id]),
        do.add_reference(user, header.id, "Nettlecombe J. Dune grasses of the north. Eastmere: Harbour Press; 2003."),
    ]
    corrected = state()
    read_again(sources)
    read(sources)
    assert state() == corrected
    for operation in done:
        do.undo(user, operation.id)
    assert state() == before
    assert_sound()

    page = handbook.record["source-page"]
    assert len(page_image(handbook, page, close_up=True)) < len(page_image(handbook, page))
    assert page_image(handbook, 99) is None
