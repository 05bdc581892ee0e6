"""Keeps the analyses that the view needs under way, for one problem at a time."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from playground.core.data.problem import Problem
from playground.core.experiment import Experiment
from playground.core.scene import View
from playground.session.background.analyses import ANALYSES, FURTHER, Analyses, Analysis, missing
from playground.session.background.jobs import BackgroundJobs


class AnalysisRunner:
    def __init__(self, jobs: BackgroundJobs, failed: Callable[[Exception], None]) -> None:
        self._jobs, self._failed = jobs, failed
        self._problem: Problem | None = None
        self._given_up: set[Analysis] = set()
        self.results = Analyses()
        self.pending: list[Analysis] = []

    def follow(self, problem: Problem, view: View, experiment: Experiment, slow_too: bool) -> None:
        if problem is not self._problem:
            self._jobs.cancel("further", *(analysis.name for analysis in ANALYSES))
            self._problem, self.results, self._given_up = problem, Analyses(), set()
        unknown = missing(self.results, problem, view, experiment)
        self.pending = [analysis for analysis in unknown if analysis not in self._given_up]
        for analysis in self.pending:
            if not self._jobs.busy(analysis.name) and (slow_too or not analysis.slow):
                found, failed = partial(self._found, analysis), partial(self._give_up, analysis)
                self._jobs.start(analysis.name, analysis.find(problem), found, failed=failed)

    def go_on(self, name: str) -> None:
        """Finish this analysis's verdicts one by one, or stop with "". What is found is kept."""
        self._jobs.cancel("further")
        if not (name and any(verdict.cut_short for verdict in self.results.verdicts_of(name))):
            self.results = replace(self.results, going_on="")
            return
        assert self._problem
        self.results = replace(self.results, going_on=name)
        task = FURTHER[name](self._problem, getattr(self.results, name))
        self._jobs.start("further", task, partial(self._got_further, name), failed=self._stop)

    def pause(self) -> None:
        """There is no problem yet, so there is nothing to wait for."""
        self.pending = []

    def _found(self, analysis: Analysis, value: Any) -> None:
        self.results = replace(self.results, **{analysis.name: value})

    def _got_further(self, name: str, value: Any) -> None:
        self.results = replace(self.results, **{name: value})
        self.go_on(name)

    def _stop(self, error: Exception) -> None:
        self.go_on("")
        self._failed(error)

    def _give_up(self, analysis: Analysis, error: Exception) -> None:
        self._given_up.add(analysis)
        self._failed(error)
