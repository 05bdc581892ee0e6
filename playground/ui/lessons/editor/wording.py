"""A page's texts as markup, whichever way the page stores them."""

from dataclasses import replace

from playground.files.lessons.exercise import Check, Exercise
from playground.files.lessons.lesson import Page
from playground.files.lessons.markup import TAG, escaped, to_plain


def marked_texts(page: Page) -> dict[str, str]:
    written = page.exercise.written if page.exercise else ""
    texts = {"text": page.text, "question": page.question, "answer": page.answer}
    return {
        name: text if page.markup else escaped(text)
        for name, text in (texts | {"written": written}).items()
    }


def with_text(page: Page, name: str, marked: str, practice: bool = False) -> Page:
    """A page without any formatting is stored as plain text, which every version can read."""
    texts = marked_texts(page) | {name: marked if to_plain(marked).strip() else ""}
    markup = any(map(TAG.search, texts.values()))
    if not markup:
        texts = {name: to_plain(text) for name, text in texts.items()}
    practice = page.exercise.practice if page.exercise else practice
    return replace(
        page,
        text=texts["text"],
        question=texts["question"],
        answer=texts["answer"],
        exercise=exercise_of(page.check, texts["written"], practice),
        markup=markup,
    )


def exercise_of(check: Check | None, written: str, practice: bool) -> Exercise | None:
    return Exercise(check, written, practice) if check or written else None


def page_name(page: Page) -> str:
    """For a list of pages."""
    written = page.exercise.written if page.exercise else ""
    words = page.title or page.plain(page.question or page.text or written) or "No text yet"
    return " ".join(words[:80].split())
