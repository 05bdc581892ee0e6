"""The controls of the import preview: how to read the table, what to predict, and from what."""

import codecs
import html
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QListWidget, QListWidgetItem, QWidget

from playground.core.data.target import TargetKind
from playground.files.names import join_list, split_list
from playground.files.tables.reading import DECIMALS, SEPARATORS, Choices, ColumnSummary, Kind
from playground.session.text.names import distinct_names
from playground.ui.base import theme
from playground.ui.base.controls import Button, Choice, TextField, column, described, label, row
from playground.ui.dialogs.preview_content import PreviewContent

_ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western (1252)",
    "iso8859-15": "Western (Latin-9)",
    "mac-roman": "Western (Mac)",
    "cp850": "Western (DOS)",
    "cp1250": "Central European (1250)",
    "iso8859-2": "Central European (Latin-2)",
    "cp1257": "Baltic (1257)",
    "cp1251": "Cyrillic (1251)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "cp1253": "Greek (1253)",
    "cp1254": "Turkish (1254)",
    "cp1255": "Hebrew (1255)",
    "cp1256": "Arabic (1256)",
    "cp874": "Thai (874)",
    "cp1258": "Vietnamese (1258)",
    "gb18030": "Chinese (GB 18030)",
    "big5": "Chinese (Big5)",
    "cp932": "Japanese (Shift JIS)",
    "euc_jp": "Japanese (EUC-JP)",
    "cp949": "Korean (949)",
}
_CONTROLS = {
    "sheet": ("Sheet", "The sheet of the workbook that has the data"),
    "encoding": ("Encoding", "Change this if letters with accents look wrong"),
    "separator": ("Separator", "What stands between the cells of a row"),
    "decimal": ("Decimal mark", "Whether one and a half is 1.5 or 1,5"),
    "header": ("First row", "Whether the table starts with the names of its columns"),
    "case": ("A and a", "Whether values that differ only in case are the same"),
    "label": ("Predict", "The label: the column that the model learns to predict"),
    "task": ("As", "Whether each of its values is a class, or an amount"),
}
_NAME_LENGTH = 32
_HEADERS = {"True": "Column names", "False": "Data"}
_CASES = {"keep": "Different values", "merge": "The same value"}
_TASKS = {TargetKind.CLASSES.value: "Classes", TargetKind.NUMBER.value: "A number"}
_NO_LABELS = (Kind.EMPTY, Kind.SPARSE)
_CHECKED, _UNCHECKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class ImportChoices(QWidget):
    def __init__(self, pasted: bool, choices: Choices, changed: Callable[[], object]) -> None:
        super().__init__()
        self._pasted, self._changed = pasted, changed
        self.choices = choices
        self._usual: tuple[int, ...] = ()
        self._form = QFormLayout()
        self.boxes: dict[str, Choice] = {}
        for choice, (name, tip) in _CONTROLS.items():
            box = self.boxes[choice] = Choice(name, tip, partial(self._choose, choice))
            box.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            self._form.addRow(name, box)
        tip = "What stands for a missing value, with commas between. An empty cell always does"
        self.missing = TextField("Missing values", tip, self._declare_missing)
        self.missing.setPlaceholderText("Only empty cells")
        self._form.insertRow(list(_CONTROLS).index("label"), "Missing values", self.missing)
        tip = "The columns to train on at first. The others come along, to be chosen later"
        self._all = Button("All", "Check every number and category", self._check_all, "link")
        self._none = Button("None", "Uncheck every column", partial(self._want, ()), "link")
        self.features = described(QListWidget(), "Features", tip)
        self.features.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.features.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.features.itemChanged.connect(self._checked)
        heading = row(label("From"), None, self._all, self._none, spacing=10)
        self.setLayout(column(self._form, heading, self.features, spacing=8))
        self.setFixedWidth(theme.current().px(320))

    def show_content(self, content: PreviewContent) -> None:
        reading, asked = content.reading, content.choices
        used, columns = reading.used, list(enumerate(reading.columns))
        self._usual = tuple(j for j, c in columns if not c.left_out_as and j != reading.label)
        encoding = asked.encoding or used.encoding or ""
        encoding = encoding and codecs.lookup(encoding).name.removesuffix("-sig")
        header = used.header if asked.header is None else asked.header
        names = distinct_names([c.name for c in reading.columns], _NAME_LENGTH)
        labels = {str(j): names[j] for j, c in columns if c.kind not in _NO_LABELS}
        target = None if reading.label is None else reading.columns[reading.label]
        has_task = bool(target and target.kind is Kind.NUMBER and target.class_count)
        is_text = not reading.sheets
        at_fault = reading.error.choice if reading.error else None
        shown = {
            "sheet": (used.sheet, {name: name for name in reading.sheets}, len(reading.sheets) > 1),
            "encoding": (
                encoding,
                {encoding: encoding.upper()} | _ENCODINGS if encoding else _ENCODINGS,
                is_text and not self._pasted,
            ),
            "separator": (asked.separator or used.separator, _titled(SEPARATORS), is_text),
            "decimal": (asked.decimal or used.decimal, _titled(DECIMALS), True),
            "header": (header, _HEADERS, True),
            "label": (reading.label, labels, bool(labels)),
            "task": (used.task, _TASKS, has_task),
            "case": (used.case, _CASES, bool(used.case) or at_fault == "case"),
        }
        for choice, (value, options, applies) in shown.items():
            box = self.boxes[choice]
            # A guess that ended in an error must not look like a choice that was made.
            open_question = choice == at_fault == "decimal" and asked.decimal is None
            box.setPlaceholderText("Choose…" if choice == at_fault else "Automatic")
            box.show_value("" if open_question else str(value), options)
            box.setStyleSheet(
                f"QComboBox {{ border: 2px solid {theme.current().bad}; }}" * (choice == at_fault)
            )
            self._form.setRowVisible(box, applies)
        missing = used.missing if asked.missing is None else asked.missing
        self.missing.show_value(join_list(missing or ()))
        self._show_features(content, names)

    def _show_features(self, content: PreviewContent, names: list[str]) -> None:
        """Items are reused, so that the list keeps its place while the user works through it."""
        columns, wanted, items = content.reading.columns, set(content.checked), self.features
        items.blockSignals(True)
        while items.count() > len(columns):
            items.takeItem(items.count() - 1)
        while items.count() < len(columns):
            items.addItem(QListWidgetItem())
        for j, each in enumerate(columns):
            item, is_label = items.item(j), j == content.reading.label
            annotation = _annotation(each)
            item.setText(names[j] + (f" ({annotation})" if annotation else ""))
            item.setToolTip(f"<p>{html.escape(each.error or each.name)}</p>")
            item.setCheckState(_CHECKED if j in wanted else _UNCHECKED)
            can_train = each.has_sentences or each.kind not in (Kind.TEXT, Kind.EMPTY)
            usable = j in wanted or (can_train and not is_label)
            item.setHidden(not usable)
        items.blockSignals(False)

    def _choose(self, choice: str, text: str) -> None:
        old = self.choices
        value: Any = text == "True" if choice == "header" else text
        if choice == "sheet":
            new = Choices(sheet=text)
        elif choice == "label":
            kept = old.features and tuple(j for j in old.features if j != int(text))
            new = replace(old, label=int(text), features=kept or None, case=None, task=None)
        elif choice == "separator":
            new = replace(old, separator=text, label=None, features=None, task=None)
        else:
            new = replace(old, **{choice: value})
        self._set(new)

    def _declare_missing(self, text: str) -> None:
        spellings = tuple(filter(None, split_list(text)))
        self.missing.show_value(join_list(spellings))
        self._set(replace(self.choices, missing=spellings))

    def _checked(self) -> None:
        rows = range(self.features.count())
        self._want(tuple(j for j in rows if self.features.item(j).checkState() == _CHECKED))

    def _check_all(self) -> None:
        self._want(self._usual)

    def _want(self, features: tuple[int, ...]) -> None:
        self._set(replace(self.choices, features=features))

    def _set(self, choices: Choices) -> None:
        if choices != self.choices:
            self.choices = choices
            self._changed()


def _annotation(each: ColumnSummary) -> str:
    if each.error:
        return "has a problem"
    if each.left_out_as:
        return each.left_out_as
    return f"{each.missing:,} missing" if each.missing else ""


def _titled(options: dict[str, str]) -> dict[str, str]:
    return {name: name.title() for name in options}
