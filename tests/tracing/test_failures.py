"""Searches that crash, never end or flood the console."""

import _thread
import builtins
import signal
import sys
import threading
import time

import pytest

from minimax_edu import TreeGame, explain, minimax_value, trace
from minimax_edu.tracing import guard
from minimax_edu.tracing.console import PRINT_LIMIT
from minimax_edu.tracing.guard import WORKER, run_guarded

GAME = TreeGame([[3, 5], [2, 9]])


def searching_until_two(trouble):
    def search(game, state):
        if game.is_terminal(state):
            if game.utility(state) == 2:
                trouble()
            return game.utility(state)
        return max(search(game, game.result(state, move)) for move in game.actions(state))

    return search


def surroundings():
    hooks = sys.getprofile(), sys.gettrace(), sys.unraisablehook
    return sys.stdout, sys.stderr, builtins.input, hooks


@pytest.fixture(params=["with threads", "as in a browser"][: 1 + hasattr(signal, "setitimer")])
def either_guard(request, monkeypatch):
    monkeypatch.setattr(guard, "HAS_THREADS", request.param == "with threads")


@pytest.fixture(autouse=True)
def nothing_is_left_behind():
    before = set(threading.enumerate())
    yield
    for thread in set(threading.enumerate()) - before:
        thread.join(10)
        assert not thread.is_alive()


def spin():
    while True: pass  # noqa: E701  # fmt: skip


def swallow():
    while True:
        try:  # noqa: SIM105
            spin()
        except:  # noqa: E722
            pass


def swallow_twice():
    while True:
        try:  # noqa: SIM105
            swallow()
        except BaseException:
            pass


def swallow_around_the_package():
    while True:
        try:  # noqa: SIM105
            minimax_value(GAME, GAME.initial)
        except:  # noqa: E722
            pass


def doze():
    while True:
        time.sleep(0.01)


def flood():
    while True:
        print("again")


def recurse():
    recurse()


@pytest.mark.parametrize(
    ("trouble", "words"),
    [
        (lambda: 1 / 0, "ZeroDivisionError"),
        (lambda: sys.exit(3), "SystemExit"),
        (lambda: input("move?"), "input() cannot be answered"),
        (recurse, "kept calling itself"),
        *[
            (endless, "time ran out")
            for endless in (spin, swallow, swallow_twice, swallow_around_the_package, doze, flood)
        ],
    ],
)
def test_the_trace_is_kept_up_to_the_trouble(trouble, words, capsys, either_guard):
    before = surroundings()
    run = trace(searching_until_two(trouble), GAME, seconds=0.3 if "time" in words else 10)
    assert surroundings() == before
    assert [run.value_of(visit) for visit in run.visits] == [None, 5, 3, 5, None, 2]
    assert [visit.finished for visit in run.visits] == [False, True, True, True, False, False]
    assert run.value is None
    assert words in run.notes[-1]
    assert len(capsys.readouterr().out) < PRINT_LIMIT + 50


def test_a_generator_that_is_stopped_as_it_closes_says_nothing(either_guard, monkeypatch, capsys):
    def moves():
        try:
            yield 1
        finally:
            spin()

    def search(depth):
        while depth:
            for _ in moves():
                break
        return search(1)

    monkeypatch.setattr(sys, "unraisablehook", sys.__unraisablehook__)  # not pytest's
    monkeypatch.setattr(sys.modules[explain.__module__], "SECONDS", 0.3)
    told = str(explain(search, 0)) + "".join(capsys.readouterr())
    assert "time ran out" in told and "Exception ignored" not in told


def test_a_guarded_call_inside_another_leaves_its_limit_in_force(either_guard):
    def outer():
        print(run_guarded(lambda: print("inner") or 7, 10).value)
        spin()

    outcome = run_guarded(outer, 0.5)
    assert outcome.endless and outcome.printed == "7\n"


def test_a_crash_names_the_learners_own_line():
    def search(game, state):
        return game.result(state, 7)

    assert trace(search, GAME).outcome.failure.endswith("    return game.result(state, 7)")


def test_recursing_on_the_parent_instead_of_the_child():
    def search(game, state):
        for move in game.actions(state):
            game.result(state, move)
            search(game, state)

    run = trace(search, GAME)
    assert isinstance(run.error, RecursionError)
    assert run.visits == [run.root] and run.root.repeat


def test_an_exception_that_the_search_catches_is_not_a_return():
    def search(game, state):
        try:
            return searching_until_two(lambda: 1 / 0)(game, state)
        except ZeroDivisionError:
            return 0

    run = trace(search, GAME)
    assert [visit.finished for visit in run.visits] == [True, True, True, True, False, False]


def test_a_search_of_some_other_game_is_pointed_out():
    run = trace(lambda game, state: minimax_value(GAME, state), GAME)
    assert "never used the game that it was given" in repr(run)


def test_what_the_search_prints_is_shown(capsys):
    trace(searching_until_two(lambda: print("two")), GAME)
    assert capsys.readouterr().out == "two\n"


def test_the_callers_own_hook_stays():
    def hook(*_):
        pass

    previous = sys.getprofile()
    sys.setprofile(hook)
    try:
        assert trace(minimax_value, GAME).value == 3
        assert sys.getprofile() is hook
    finally:
        sys.setprofile(previous)


def test_a_blocked_call_is_left_behind_and_goes_no_further():
    release, went_on = threading.Event(), []
    assert run_guarded(lambda: went_on.append(release.wait()), 0.1).endless
    release.set()
    for thread in threading.enumerate():
        if thread.name == WORKER:
            thread.join(10)
    assert went_on == []


def test_an_interrupt_reaches_the_caller_and_stops_the_search():
    def interrupt_and_spin():
        _thread.interrupt_main()
        spin()

    before = surroundings()
    with pytest.raises(KeyboardInterrupt):
        trace(searching_until_two(interrupt_and_spin), GAME)
    assert surroundings() == before


def test_overlapping_calls_keep_their_printing_apart(capsys):
    before, outcomes = surroundings(), []
    first_in, second_in = threading.Event(), threading.Event()

    def first():
        first_in.set()
        second_in.wait()
        print("first")

    def second():
        second_in.set()
        other.join()
        print("second")

    other = threading.Thread(target=lambda: outcomes.append(run_guarded(first, 10)))
    other.start()
    first_in.wait()
    print("bystander")
    outcomes.append(run_guarded(second, 10))
    assert [outcome.printed for outcome in outcomes] == ["first\n", "second\n"]
    assert capsys.readouterr().out == "bystander\n"
    assert surroundings() == before
