"""What a page shows and plays, what its answer changes, and what students get with it."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QSpinBox

from playground.core.limits import MAX_STEPS
from playground.core.scene import OWN_LINE, Scene
from playground.core.words import counted
from playground.files.handout import rows_handed_out, unused_names
from playground.files.lessons.lesson import PLAYS
from playground.session.text.formatting import model_title, short
from playground.ui.base.controls import Button, Choice, Line, Switch, described, label, row
from playground.ui.canvas.tools import offers
from playground.ui.lessons.editor.answer import PlotAnswer, same_table
from playground.ui.lessons.editor.tab import PageEditor, Tab


class PlotTab(Tab):
    def __init__(self, editor: PageEditor, on_screen: Scene) -> None:
        super().__init__(editor)
        self._on_screen = on_screen
        self._unchecked: dict[str, PlotAnswer] = {}  # By page id, for a change of mind.
        self.scene = Line("muted")
        self.use_screen = Button(
            "Use what is on screen",
            "Give this page the points, settings, view and playhead that are on screen",
            self._use_screen,
        )
        self.play = Choice(
            "Plays", "What Page Down plays before the answer", lambda play: self._set(play=play)
        )
        self.until = QSpinBox(maximum=MAX_STEPS, prefix="up to step ")
        self.until.setSpecialValueText("to the end")
        self.until.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        described(self.until, "Last single step", "Where single steps stop; 0 is the run’s end")
        self.until.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.until.valueChanged.connect(lambda step: self._set(until=step or None))
        self.reveal = Switch(
            "The answer shows what is on screen",
            "With the answer, switch to the plot as it is now: another C, a moved point, the proof",
            self._switch_answer,
        )
        self.answer_note = label(look="muted", wrap=True)
        self.keep = described(
            QListWidget(), "Also include", "Columns and classes that students get as well"
        )
        self.keep.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.keep.itemChanged.connect(self._keep_checked)
        self._keep_rule = label("Students get only what is shown, trained on or checked.", "muted")
        self._lay_out()

    def fill(self) -> None:
        with QSignalBlocker(self.until):
            self.until.setValue(self.page.until or 0)
        names, states = unused_names(self.page.scene.experiment), Qt.CheckState
        self.keep.clear()
        for name in names:
            item = QListWidgetItem(short(name, 40))
            item.setCheckState(states.Checked if name in self.page.keep else states.Unchecked)
            self.keep.addItem(item)
        for part in (self.keep, self._keep_rule):
            self._form.setRowVisible(part, bool(names))

    def refresh(self) -> None:
        page, experiment = self.page, self.page.scene.experiment
        self.play.show_value(page.play, PLAYS)
        self.until.setVisible(page.play == "steps")
        points = counted(int(rows_handed_out(experiment).sum()), "point")
        models = "; ".join(map(model_title, experiment.models))
        self.scene.setText(f"{short(experiment.dataset.name)}, {points}; {models}")
        self.use_screen.setEnabled(page.scene is not self._on_screen)
        answer, offered = PlotAnswer.of(page), self._offered_answer()
        self.reveal.setChecked(bool(answer))
        self.reveal.setEnabled(bool(answer or offered))
        self.answer_note.setText(self._about(answer, offered))

    def _lay_out(self) -> None:
        form, shown = self._form, row(self.scene, self.use_screen)
        shown.setStretchFactor(self.scene, 1)
        form.addRow("Shows", shown)
        form.addRow("Plays", row(self.play, self.until, None))
        form.addRow("Answer", self.reveal)
        form.addRow("", self.answer_note)
        form.addRow("Also include", self.keep)
        form.addRow("", self._keep_rule)

    def _about(self, answer: PlotAnswer, offered: PlotAnswer) -> str:
        start = self.page.scene.experiment
        if changes := (answer or offered).changes(start):
            listed = " and ".join(filter(None, (", ".join(changes[:-1]), changes[-1])))
            return f"It {'changes' if answer else 'would change'} {listed}."
        if not same_table(start, self._on_screen.experiment):
            return "The data on screen is not this page’s."
        return "Choose Done, change the plot to what the answer should show, and come back here."

    def _offered_answer(self) -> PlotAnswer:
        on_screen = PlotAnswer.between(self.page.scene, self._on_screen)
        return on_screen or self._unchecked.get(self.page.id, on_screen)

    def _switch_answer(self, on: bool) -> None:
        answer = self._offered_answer() if on else PlotAnswer()
        self._unchecked[self.page.id] = PlotAnswer.of(self.page)
        self._set(reveal=answer.reveal, solution=answer.solution)

    def _use_screen(self) -> None:
        page, scene = self.page, self._on_screen
        if reason := page.check and page.check.unfit_for(scene.experiment):
            text = f"What is on screen does not fit this page’s task. {reason}"
            self._editor.say(f"{text} Change the task first.", refused=True)
            return
        tool, keep = page.tool if has_tool(scene, page.tool) else "", page.keep_for(scene)
        self._unchecked.pop(page.id, None)
        self._editor.change(
            replace(page, scene=scene, reveal={}, solution=None, keep=keep, tool=tool)
        )
        self.fill()
        if PlotAnswer.of(page):
            self._editor.say("The page starts anew, so its answer no longer changes the plot.")

    def _keep_checked(self) -> None:
        names = enumerate(unused_names(self.page.scene.experiment))
        checked = Qt.CheckState.Checked
        self._set(keep=tuple(n for k, n in names if self.keep.item(k).checkState() == checked))


def has_tool(scene: Scene, tool: str) -> bool:
    """The line tool stays in hand only while the own line is selected."""
    return offers(scene.experiment, tool) and (tool != "line" or scene.view.selected == OWN_LINE)
