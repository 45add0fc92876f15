"""`python -m tools.translations` brings the catalogues into line with the source.

It adds new messages to each `.po` file, drops unused ones, compiles the `.mo` file that the
game reads, and lists what is still to be translated. It needs Babel, a development dependency.
"""

import io
from pathlib import Path

from babel.messages import Catalog, Message, mofile, pofile
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir

from game.engine.language import DOMAIN, LANGUAGES, LOCALE

ROOT = Path(__file__).resolve().parent.parent
TRANSLATED = [language for language in LANGUAGES if language != "en"]


def source_messages() -> Catalog:
    template = Catalog()
    for package in ("game", "tools"):
        for name, _line, message, _comments, context in extract_from_dir(
            ROOT / package, keywords=DEFAULT_KEYWORDS
        ):
            template.add(
                message, locations=[(f"{package}/{Path(name).as_posix()}", 0)], context=context
            )
    return template


def po_path(language: str) -> Path:
    return LOCALE / language / "LC_MESSAGES" / f"{DOMAIN}.po"


def read_catalogue(language: str) -> Catalog:
    with po_path(language).open("rb") as file:
        return pofile.read_po(file, locale=language)


def compiled(catalogue: Catalog) -> bytes:
    content = io.BytesIO()
    mofile.write_mo(content, catalogue)
    return content.getvalue()


def untranslated(catalogue: Catalog) -> list[Message]:
    return [each for each in catalogue if each.id and not "".join(each.string or "")]


def main() -> None:
    template = source_messages()
    for language in TRANSLATED:
        catalogue = read_catalogue(language)
        catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
        with po_path(language).open("wb") as file:
            pofile.write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
        po_path(language).with_suffix(".mo").write_bytes(compiled(read_catalogue(language)))
        for message in untranslated(catalogue):
            print(f"{language}: {message.id!r}")


if __name__ == "__main__":
    main()
