import io
from string import Formatter

import pytest
from babel.messages.mofile import read_mo

from tools import translations


@pytest.fixture(scope="module", params=translations.TRANSLATED)
def catalogue(request):
    return translations.read_catalogue(request.param)


def placeholders(text):
    return {(name, form) for _text, name, form, _how in Formatter().parse(text) if name}


def entries(content):
    messages = read_mo(io.BytesIO(content))
    return {(each.context, *forms(each.id)): each.string for each in messages if each.id}


def forms(value):
    return [value] if isinstance(value, str) else list(value)


def test_it_holds_exactly_the_messages_of_the_source(catalogue):
    def keys(messages):
        return {(each.context, each.id) for each in messages if each.id}

    assert keys(catalogue) == keys(translations.source_messages()), "run tools.translations"


def test_nothing_is_untranslated(catalogue):
    assert [each.id for each in translations.untranslated(catalogue)] == []
    assert [each.id for each in catalogue if each.id and each.fuzzy] == []


def test_translations_keep_their_placeholders(catalogue):
    for message in catalogue:
        if message.id:
            for translation in forms(message.string):
                assert placeholders(translation) == placeholders(forms(message.id)[-1]), message.id


def test_the_compiled_file_is_current(catalogue):
    path = translations.po_path(str(catalogue.locale)).with_suffix(".mo")
    assert entries(path.read_bytes()) == entries(translations.compiled(catalogue))
