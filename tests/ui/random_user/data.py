"""Other data on screen, and files that are saved, opened and exported."""

from PySide6.QtWidgets import QApplication

from playground.core.data.dataset import Dataset
from playground.core.models.model import Model
from playground.files.samples import generate
from playground.session import edits
from tests.datasets import dataset_of, names_of, values_of
from tests.ui.random_user import plot
from tests.ui.random_user.gesture import NAMES, SENTENCES, gesture, run


@gesture(0.5)
def small_data(walker):
    name = walker.random.choice(["two-clouds", "overlapping-clouds", "three-classes", "iris"])
    with walker.session.reporting():
        edits.show_built_in(walker.session, name)
        if walker.chance(0.5):  # It may be the settings that are slow.
            algorithm = walker.random.choice(["perceptron", "logistic", "svm"])
            walker.session.commit_model(Model(algorithm))


@gesture(0.8)
def reviews_and_sentence(walker):
    edits.show_built_in(walker.session, "reviews")
    walker.witness.wait()
    walker.leave_dialogs()
    plot.sentence(walker)


@gesture(0.6)
def digits_and_stroke(walker):
    edits.show_built_in(walker.session, "digits")
    walker.witness.wait()
    walker.leave_dialogs()
    plot.draw(walker)


@gesture(1)
def number(walker):
    edits.show_built_in(walker.session, walker.random.choice(["houses", "diabetes"]))


@gesture(1.5)
def odd_data(walker):
    draw, seed = walker.random.choice, walker.random.randrange(1000)
    classes = draw([2, 2, 2, 3, 3, 5, 32])
    made = generate(
        draw([64, 100, 700]) if classes < 5 else 64, classes, 1.0, draw([0, 0, 1, 6]), seed
    )
    values = values_of(made) * draw([1, 1e-12, 1e12, 0]) + draw([0, 0, 0, 1e6])
    names = [f"{draw(NAMES)}{k}" for k in range(classes)]
    columns = [f"{draw(NAMES)}{j}" for j in range(len(names_of(made)))]
    dataset = Dataset.of(draw(NAMES), columns, names, values, made.target.y)
    edits.show_dataset(walker.session, dataset, tuple(range(len(columns))))


@gesture(1.5)
def odd_table(walker):
    """Categories, text, missing values and a rare class, with any column as the label."""
    draw, rows = walker.random.choices, walker.random.choice([3, 12, 60, 700])
    columns = {
        "outcome": draw(["0", "1", None], [20, 3, 1], k=rows),
        "port": draw([*NAMES[:3], None], [9, 9, 1, 1], k=rows),
        "student": draw(["no", "yes"], k=rows),
        "year": draw([2004, 2005], k=rows),
        "age": [draw([walker.random.uniform(1, 80), None], [9, 1])[0] for _ in range(rows)],
        "fare": [walker.random.expovariate(0.01) for _ in range(rows)],
        "note": draw(SENTENCES[:4], k=rows),
        "person": [f"person {k}" for k in range(rows)],
    }
    with walker.session.reporting():
        label = walker.random.choice(["outcome", "outcome", "port", "age"])
        edits.show_dataset(walker.session, dataset_of(label, text=("note", "person"), **columns))


@gesture(0.4)
def discard(walker):
    """Edited data sets are the user's work, and take memory until the user lets them go."""
    walker.session.discard(walker.session.waiting)


@gesture(1.5)
def file(walker):
    documents, random, folder = walker.window.documents, walker.random, walker.folder
    written, choice = walker.files(".playground", ".csv", ".lesson", ".handin"), random.random()
    with walker.session.reporting():
        if choice < 0.3:
            documents.save_to(folder / f"{random.randrange(3)}.playground")
        elif choice < 0.6 and written:
            documents.opener.open_file(random.choice(written))
        else:
            suffix = random.choice([".png", ".svg", ".pdf", ".csv", ".py"] * 3 + [".gif"])
            walker.window.exports.write(folder / f"export{suffix}")


@gesture(0.4)
def export_for_an_exam(walker):
    run(walker, "Export for an Exam")


@gesture(0.4)
def copy_image(walker):
    run(walker, "Copy Image")


@gesture(0.3)
def paste(walker):
    rows = [f"{walker.random.random():.3f}\t{k % 5}\t{'ab'[k % 2]}" for k in range(12)]
    QApplication.clipboard().setText("\n".join(["u\tv\tkind", *rows]))
    run(walker, "Paste Table")
