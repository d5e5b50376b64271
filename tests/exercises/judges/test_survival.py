"""Whatever the learner's code does, `check` reports it and leaves the kernel as it was."""

import builtins
import sys
import threading
import time

import pytest

from exercises.learners.runaways import ENDLESS
from minimax_edu import check, minimax_value
from minimax_edu.exercises.judges import functions, replayed


@pytest.fixture(autouse=True)
def leaves_no_trace(capsys):
    def surroundings():
        return sys.stdout, sys.stderr, builtins.input, sys.getprofile(), sys.gettrace()

    threads = set(threading.enumerate())
    yield surroundings
    for thread in set(threading.enumerate()) - threads:
        thread.join(10)
        assert not thread.is_alive()
    assert capsys.readouterr() == ("", "")


@pytest.fixture
def checked(leaves_no_trace):
    def run(exercise, answer):
        before = leaves_no_trace()
        report = check(exercise, answer)
        assert leaves_no_trace() == before
        return report

    return run


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(functions, "SECONDS_A_CASE", 0.25)
    monkeypatch.setattr(replayed, "REPLAY_SECONDS", 0.1)


@pytest.mark.parametrize("exercise", ["outcome", "alphabeta_value"])
@pytest.mark.parametrize("answer", ENDLESS)
def test_an_endless_answer_is_stopped(exercise, answer, checked, impatient):
    report = checked(exercise, answer)
    assert report.mistake == "endless" and f"in {answer.__name__}" in str(report)


def test_a_long_sleep_is_given_up_on(checked, impatient):
    report = checked("outcome", lambda board: time.sleep(1))
    assert report.mistake == "endless" and "sleep" in str(report)


def test_an_answer_that_is_slow_on_every_case_is_given_up_on(checked, monkeypatch):
    def dawdles(game, state):
        time.sleep(0.01)
        return minimax_value(game, state)

    monkeypatch.setattr(functions, "SECONDS_IN_ALL", 0.05)
    assert checked("minimax_value", dawdles).mistake == "endless"


@pytest.mark.parametrize("error", [SystemExit, KeyboardInterrupt, GeneratorExit, StopIteration])
@pytest.mark.parametrize("exercise", ["nim_moves", "best_move"])
def test_anything_raised_is_a_crash(exercise, error, checked):
    def answer(*arguments):
        raise error

    report = checked(exercise, answer)
    assert report.mistake == "crashed" and error.__name__ in str(report)


def test_input_is_refused(checked):
    report = checked("best_move", lambda game, state: int(input("Your move? ")))
    assert report.mistake == "crashed" and "input() cannot be answered" in str(report)


def test_a_crash_inside_the_game_shows_the_learners_line_and_none_of_ours(checked):
    def answer(game, state):
        return game.result(state, "left")

    text = str(checked("minimax_value", answer))
    assert 'return game.result(state, "left")' in text and "no move 'left'" in text
    assert text.count("\nat line") == 1 and ".py" not in text and "Traceback" not in text


def test_printing_is_allowed_and_kept_out_of_the_notebook(checked):
    def answer(game, state):
        print("x" * 10_000)
        print("debugging", file=sys.stderr)
        return minimax_value(game, state)

    assert checked("minimax_value", answer).passed
