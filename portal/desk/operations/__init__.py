"""What a librarian can do, one operation a file. Pages, the admin and the API all call these.

Each takes the user and ids, and returns its entry in the log. It raises PermissionDenied, or a `Refusal` that says why
nothing was changed. With `seen` (see `journalled`) it raises `Conflict` rather than overwrite a colleague's work.
Call `publishing.publish` afterwards.
"""

from portal.desk.operations.add_reference import add_reference
from portal.desk.operations.close_report import close_report
from portal.desk.operations.confirm_mention import confirm_mention
from portal.desk.operations.edit_collection import edit_collection
from portal.desk.operations.edit_work import edit_work
from portal.desk.operations.fix_reference import fix_reference
from portal.desk.operations.keep_apart import keep_apart
from portal.desk.operations.merge_authors import merge_authors
from portal.desk.operations.merge_venues import merge_venues
from portal.desk.operations.merge_works import merge_works
from portal.desk.operations.move_mentions import move_mentions
from portal.desk.operations.relate_works import relate_works
from portal.desk.operations.remove_collection import remove_collection
from portal.desk.operations.remove_mentions import remove_mentions
from portal.desk.operations.remove_relation import remove_relation
from portal.desk.operations.remove_uploads import remove_uploads
from portal.desk.operations.rename_author import rename_author
from portal.desk.operations.rename_venue import rename_venue
from portal.desk.operations.report_mistake import report_mistake
from portal.desk.operations.split_author import split_author
from portal.desk.operations.split_venue import split_venue
from portal.desk.operations.split_work import split_work
from portal.desk.operations.undo import undo

__all__ = [
    "add_reference",
    "close_report",
    "confirm_mention",
    "edit_collection",
    "edit_work",
    "fix_reference",
    "keep_apart",
    "merge_authors",
    "merge_venues",
    "merge_works",
    "move_mentions",
    "relate_works",
    "remove_collection",
    "remove_mentions",
    "remove_relation",
    "remove_uploads",
    "rename_author",
    "rename_venue",
    "report_mistake",
    "split_author",
    "split_venue",
    "split_work",
    "undo",
]
