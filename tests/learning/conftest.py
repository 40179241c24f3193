import pytest

from workbench.learning import training
from workbench.learning.training import Budget
from workbench.studies.core import exploiting


@pytest.fixture(autouse=True)
def learning(monkeypatch):
    """The learned bot is on, as for a designer, with budgets that suit games of a few moves."""
    monkeypatch.delenv("WORKBENCH_LEARNING")
    monkeypatch.setattr(training, "FIRST_USE", Budget(decisions=150_000))
    monkeypatch.setattr(training, "NEW_RULES", Budget(decisions=50_000))
    monkeypatch.setattr(training, "IN_BACKGROUND", Budget(decisions=300_000, is_automatic=True))
    monkeypatch.setattr(training, "ADAPTING", Budget(decisions=60_000, is_assessed=False))
    monkeypatch.setattr(training, "_LEAST_TO_JUDGE_A_MIX", 200_000)
    monkeypatch.setattr(exploiting, "BRIEF", Budget(decisions=100_000, is_assessed=False))


@pytest.fixture
def no_greedy(monkeypatch):
    """A training's last duel, against greedy, takes longer than a short training itself."""
    monkeypatch.setattr("workbench.learning.assessment._MOST_LOOKAHEAD_SECONDS", -1)
