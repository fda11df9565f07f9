import gettext

import polib
import pytest
from django.conf import settings
from django.utils import translation

from portal.languages.templatetags.stored import cause, reason

CATALOGUE = settings.PACKAGE / "locale" / "ru" / "LC_MESSAGES" / "django.po"


def test_every_message_is_translated_and_compiled():
    messages = polib.pofile(CATALOGUE)
    assert [message.msgid for message in messages if not message.translated()] == []
    with CATALOGUE.with_suffix(".mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    plain = [message for message in messages if not message.msgid_plural and not message.msgctxt]
    assert [message.msgid for message in plain if compiled.gettext(message.msgid) != message.msgstr] == []


@pytest.mark.parametrize(
    ("show", "stored", "russian"),
    [
        (cause, "Page 7 is damaged and was left out.", "Страница 7 повреждена и пропущена."),
        (cause, "row 3: This table is empty. 100%", "строка 3: Таблица пуста. 100%"),
        (reason, "Same DOI, title and year; different pages", "Совпадает: DOI, заглавие, год; различается: страницы"),
    ],
)
def test_what_was_stored_in_english_is_shown_in_russian(show, stored, russian):
    with translation.override("ru"):
        assert show(stored) == russian
    with translation.override("en"):
        assert show(stored) == stored
