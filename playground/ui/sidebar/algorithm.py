"""The choice of the selected model's algorithm."""

from playground.core.scene import OWN_LINE
from playground.session.session import Session
from playground.ui.base.controls import Choice


class AlgorithmChoice(Choice):
    def __init__(self, session: Session) -> None:
        switch = session.guarded(self.switch)
        super().__init__("Algorithm", "The method that is trained", switch, "title")
        self._session = session

    @property
    def offered(self) -> dict[str, str]:
        """The names of the algorithms for this kind of target, by their ids."""
        kind = self._session.experiment.dataset.target.kind
        return {key: a.name for key, a in self._session.algorithms.items() if kind in a.targets}

    def switch(self, algorithm: str) -> None:
        session = self._session
        model = session.model.switched_to(session.algorithms[algorithm])
        session.commit_model(model, play=session.view.selected != OWN_LINE)
