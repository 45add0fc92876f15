"""Writing parts as a workbook with explained headers. Text is always stored as text."""

import io
from collections.abc import Iterable, Sequence
from typing import Any

from game.content.fields import plain
from game.engine.language import _, current_language, listed
from game.engine.schema import Named
from game.packs.kinds import TEXTS, Column, Kind

_ONLY_IF_USED = ("name_en", "name_ja", "description_en", "description_ja", "prefix")


def workbook(sheets: Iterable[tuple[Kind, Sequence[Named]]]) -> bytes:
    """Headers and classes are in the current language."""
    import xlsxwriter

    with xlsxwriter.Workbook(out := io.BytesIO(), {"in_memory": True}) as book:
        # In a cell formatted as text, `=1+1` stays as it is even after someone has edited it.
        text = book.add_format({"num_format": "@"})
        bold = book.add_format({"bold": True, "bg_color": "#DDE5EE", "bottom": 1})
        for kind, parts in sheets:
            sheet, rows = book.add_worksheet(kind.name), [_row(kind, each) for each in parts]
            used = {name for row in rows for name in row}
            columns = [c for n, c in kind.columns.items() if n in used or n not in _ONLY_IF_USED]
            sheet.freeze_panes(1, 2)
            for n, column in enumerate(columns):
                numeric = column.holds in ("whole", "number", "truth") and not column.many
                sheet.set_column(n, n, 14 if numeric else 22, None if numeric else text)
                sheet.write_string(0, n, _in_language(column.words), bold)
                sheet.write_comment(0, n, _explanation(column), {"x_scale": 2.5, "y_scale": 2})
                for number, row in enumerate(rows, 1):
                    if isinstance(value := row.get(column.field), str):
                        sheet.write_string(number, n, value, text)
                    elif value is not None:
                        sheet.write(number, n, value)
    return out.getvalue()


def _in_language(words: Sequence[str]) -> str:
    return words[1] if current_language() == "ja" and len(words) > 1 else words[0]


def _explanation(column: Column) -> str:
    lines = [_(column.term.about)]
    if column.bounds:
        lines.append(_("From {low} to {high}").format(low=column.bounds[0], high=column.bounds[1]))
    if column.choices:
        lines.append(listed([_in_language([name, *more]) for name, more in column.choices.items()]))
    if column.many:
        lines.append(_("Put / between several"))
    if column.required:
        lines.append(_("Required"))
    elif column.holds in ("whole", "number") and not column.many:
        lines.append(_("{value} if left empty").format(value=column.default))
    return "\n".join(lines)


def _row(kind: Kind, part: Named) -> dict[str, Any]:
    """The cells of a part by field. One that has its default is left empty."""
    fields = plain(part)
    for name in TEXTS:
        if isinstance(fields[name], dict):
            fields |= {f"{name}_{language}": words for language, words in fields.pop(name).items()}
    row = {}
    for name, column in kind.columns.items():
        if (value := fields.get(name)) not in (None, "", [], column.default):
            each = [_cell(column, item) for item in (value if column.many else [value])]
            row[name] = " / ".join(map(str, each)) if column.many else each[0]
    return row


def _cell(column: Column, value: Any) -> Any:
    if column.holds == "part":
        fitted = [each["id"] for each in value.values() if isinstance(each, dict) and "id" in each]
        return " + ".join([value["id"], *fitted])
    return _in_language([value, *column.choices[value]]) if column.holds == "choice" else value
