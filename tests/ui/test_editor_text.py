"""Page text is edited as it will look, and stored as markup only where it needs that."""

import pytest
from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from tests.ui.lesson_editing import (
    edit_page,
    focused,
    go_to,
    leave,
    lesson_of,
    open_editor,
    press,
    write,
)


@pytest.fixture
def editor(user):
    editor = open_editor(user)
    yield editor
    QGuiApplication.clipboard().clear()
    leave(user, editor, "Cancel")


def paste(editor, html="", text=""):
    content = QMimeData()
    if html:
        content.setHtml(html)
    content.setText(text)
    QGuiApplication.clipboard().setMimeData(content)
    press(editor, "Ctrl+V")


def test_keys_and_buttons_format_the_text_and_it_comes_back_so(user):
    editor = open_editor(user)
    box, bar = editor.words.texts["text"], editor.formats
    for key, text in (("", "w"), ("Ctrl+,", "1"), ("Ctrl+.", "2"), ("Ctrl+.", " < ")):
        press(editor, *filter(None, [key]))
        QTest.keyClicks(box, text)
    user.click(bar.buttons["b"])
    user.click(bar.symbols)
    user.click(bar.popup.buttons["λ"])
    assert bar.buttons["b"].isChecked() and not bar.popup.isVisible()
    marked = "w<sub>1</sub><sup>2</sup> &lt; <b>λ</b>"
    (page,) = lesson_of(leave(user, focused(user, editor))).pages
    assert (page.text, page.markup) == (marked, True)
    editor = edit_page(user)
    assert editor.words.texts["text"].marked == marked
    assert editor.pages.item(0).text() == "1. w12 < λ"
    leave(user, editor)


def test_typed_tags_stay_text_as_other_fields_gain_and_lose_formatting(user, editor):
    typed = "<b>a</b> &lt; b"
    write(user, editor.words.texts["answer"], typed)
    assert (editor.page.answer, editor.page.markup) == (typed, False)
    go_to(user, editor, "exercise")
    write(user, editor.exercise.written, "Why?")
    press(editor, "Ctrl+A", "Ctrl+B")
    page = editor.page
    assert (page.exercise.written, page.markup) == ("<b>Why?</b>", True)
    assert page.plain(page.answer) == typed
    press(editor, "Ctrl+Z")
    page = editor.page
    assert (page.answer, page.exercise.written, page.markup) == (typed, "Why?", False)


def test_one_pages_format_does_not_run_on_into_the_next(user):
    leave(user, open_editor(user))
    editor = open_editor(user)
    press(editor, "Ctrl+B", "a")
    editor.pages.setCurrentRow(0)
    assert not editor.formats.buttons["b"].isChecked()
    press(editor, "Ctrl+Z", "b")
    assert [page.text for page in lesson_of(leave(user, editor)).pages] == ["b", "<b>a</b>"]


@pytest.mark.parametrize(
    ("html", "marked"),
    [
        (
            '<p style="color:red;font-size:40px"><strong>x</strong><sub>i</sub> <i>is</i> '
            '<a href="notes.html">here</a><img src="plot.png"></p><p>a &lt; b<br>c</p>',
            "<b>x</b><sub>i</sub> is here\na &lt; b\nc",
        ),
        (
            '<b style="font-weight:normal"><span>x</span>'
            '<span style="vertical-align:super">2</span></b>',
            "x<sup>2</sup>",
        ),
        (
            "<html><head><style>p {margin:0}</style><title>Notes</title></head><body>\r\n"
            "<!--StartFragment--><p>One<o:p></o:p></p><!--EndFragment--></body></html>",
            "One",
        ),
        ("<meta charset='utf-8'><span>a</span><sup>2</sup>", "a<sup>2</sup>"),
        ("<table><tr><td>1</td><td>2</td></tr></table>", "1\n2"),
    ],
)
def test_a_paste_keeps_three_formats_and_nothing_else(editor, html, marked):
    paste(editor, html)
    assert editor.page.text == marked
    shown = editor.words.texts["text"].toHtml()
    assert not any(part in shown for part in ("<img", "href", "italic", "color", "<table"))


def test_a_paste_reads_no_style_sheet(editor, tmp_path):
    (sheet := tmp_path / "bold.css").write_text("p { font-weight: bold }")
    link = f'<link rel="stylesheet" type="text/css" href="{sheet}"/>'
    paste(editor, f"<html><head>{link}</head><body><p>plain</p></body></html>")
    assert editor.page.text == "plain"


def test_plain_text_is_pasted_as_it_is_and_formatted_text_can_be_copied(editor):
    paste(editor, text="<b>a</b>\r\n  b")
    assert (editor.page.text, editor.page.markup) == ("<b>a</b>\n  b", False)
    press(editor, "Shift+Left", "Ctrl+,", "Ctrl+A", "Ctrl+C", "Tab", "Ctrl+V")
    assert editor.page.question == editor.page.text == "&lt;b>a&lt;/b>\n  <sub>b</sub>"


def test_a_symbol_goes_into_a_title_too(user, editor):
    write(user, editor.words.title, "About ")
    assert not editor.formats.buttons["b"].isEnabled()
    press(editor, "Ctrl+G")
    user.until(editor.formats.popup.isVisible).click(editor.formats.popup.buttons["α"])
    assert (editor.page.title, editor.page.text) == ("About α", "")
