"""A page's title, text, question and answer."""

from functools import partial

from PySide6.QtWidgets import QLineEdit

from playground.core.limits import BadInput
from playground.files.lessons.lesson import MAX_TITLE
from playground.ui.base.controls import described, label
from playground.ui.lessons.editor.formatted_text import FormattedText
from playground.ui.lessons.editor.tab import PageEditor, Tab
from playground.ui.lessons.editor.wording import marked_texts, with_text

_TIPS = {
    "text": "Two or three short sentences",
    "question": "What to ask before the run is played, or the task in your own words",
    "answer": "Stays hidden until Page Down reveals it",
}


class WordsTab(Tab):
    def __init__(self, editor: PageEditor) -> None:
        super().__init__(editor)
        tip = "A heading for this page, if it needs one"
        self.title = described(QLineEdit(maxLength=MAX_TITLE), "Page title", tip)
        self.title.textEdited.connect(lambda text: self._set(title=text))
        self._form.addRow("Page title", self.title)
        self.texts = {name: FormattedText(name.capitalize(), tip) for name, tip in _TIPS.items()}
        for name, box in self.texts.items():
            box.textChanged.connect(partial(self._typed, name))
            self._form.addRow(name.capitalize(), box)
        self.withheld = label("The page is handed in: the students’ copy has no answer.", "muted")
        self._form.addRow("", self.withheld)

    def fill(self) -> None:
        self.title.setText(self.page.title)
        texts = marked_texts(self.page)
        for name, box in self.texts.items():
            box.show_marked(texts[name])

    def refresh(self) -> None:
        self._form.setRowVisible(self.withheld, self.page.is_handed_in)

    def _typed(self, name: str) -> None:
        try:
            self._editor.change(with_text(self.page, name, self.texts[name].marked))
        except BadInput as error:
            self.texts[name].show_marked(marked_texts(self.page)[name])
            self._editor.say(str(error), refused=True)
