"""One notebook with every widget in it: first their controls, then a hurried learner's use."""

import time

import pytest

from browser.accessibility import serious_violations
from minimax_edu.exercises.practice.problems import Problem
from minimax_edu.viz.graphs import game_tree

expect = pytest.importorskip("playwright.sync_api").expect
pytest.importorskip("chess")

SETUP = """
import _thread, sys
from pathlib import Path
from minimax_edu import *
from minimax_edu.tournament import tournament
from minimax_edu.widgets import *

def stuck(*_):
    Path(flag).touch()
    while True:
        pass

def interrupting(*_):
    # For calls with a time limit of their own, which the stop button would have to race.
    _thread.interrupt_main()
    while True:
        pass

class Stuck(Nim):
    result = stuck

console = sys.stdout, sys.stderr, input
"""
PROBLEM = Problem("alphabeta", 2, 2, "easy", 1)
CELLS = {
    "scratch": "pass",
    "explorer": "TreeExplorer('3 5 2 9')",
    "retyped explorer": "TreeExplorer()",
    "problem": "Practice('alphabeta', branching=2, depth=2, difficulty='easy', seed=1)",
    "practice": "sheet = Practice('alphabeta', depth=2); display(sheet, sheet)",
    "complexity": "ComplexityExplorer()",
    "viewer": "trace(alphabeta, parse_tree(list(range(64))))",
    "small viewer": "trace(alphabeta, parse_tree('3 5 2 9'))",
    "report": "check('minimax_value', lambda game, state: 1 / 0)",
    "finding": "check('minimax_value', lambda game, state: 0)",
    "growth": "mcts(TicTacToe(), simulations=20)",
    "tictactoe": "TicTacToeBoard(None, values=True)",
    "boards": "for game in Chess, Checkers, ConnectFour, Backgammon: display(GameBoard(game()))",
    "more boards": "display(GameBoard(Go(5)), GameBoard(Nim([2, 3])))",
}
SEARCHES = {
    "minimax": "minimax(Stuck(5))",
    "solve": "solve(Stuck(5))",
    "Engine": "Engine(Stuck(5)).search(Nim(5).initial, depth=3)",
    "tournament": "tournament(Nim(50), {'a': stuck, 'b': stuck}, seconds=600)",
    "trace": "trace(interrupting, Nim(5))",
    "check": "check('minimax_value', interrupting)",
    "audit": "audit(interrupting)",
}
START_CELL = """([index, source]) => {
    const notebook = jupyterapp.shell.currentWidget.content;
    notebook.activeCellIndex = index;
    if (source) notebook.activeCell.model.sharedModel.setSource(source);
    window.cellsRan = false;
    jupyterapp.commands.execute("notebook:run-cell").catch(() => {})
        .finally(() => window.cellsRan = true);
}"""
CELL_COUNT = "jupyterapp.shell.currentWidget.model.cells.length"

# Each visible text with its WCAG contrast against what is painted behind it.
CONTRASTS = """cell => {
    const canvas = new OffscreenCanvas(1, 1).getContext("2d", {willReadFrequently: true});
    const luminance = colours => {
        for (canvas.fillStyle of colours) canvas.fillRect(0, 0, 1, 1);
        const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map(byte => byte / 255)
            .map(c => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4);
        return 0.2126 * r + 0.7152 * g + 0.0722 * b;
    };
    const hasText = e => e.matches("input[type=text], textarea, select")
        || [...e.childNodes].some(node => node.nodeType === 3 && node.data.trim());
    const ours = ".jp-OutputArea .mm *";
    return [...cell.querySelectorAll(ours)]
        .filter(e => hasText(e) && e.getBoundingClientRect().width).map(e => {
            const behind = [], inSvg = e.matches("text");
            for (let at = e; at; at = at.parentElement) {
                behind.unshift(getComputedStyle(at).backgroundColor);
            }
            const shapes = ":scope > :is(rect, polygon, circle)";
            const shape = inSvg && e.parentElement.querySelector(shapes);
            if (shape) behind.push(getComputedStyle(shape).fill);
            const ink = getComputedStyle(e)[inSvg ? "fill" : "color"];
            const [a, b] = [luminance(behind) + 0.05, luminance([...behind, ink]) + 0.05];
            return [e.value || e.textContent, Math.max(a / b, b / a)];
        });
}"""


@pytest.fixture(scope="module")
def flag(tmp_path_factory):
    """A file that appears once a search is under way."""
    return tmp_path_factory.mktemp("rough") / "flag"


@pytest.fixture(scope="module")
def page(module_lab, flag):
    return module_lab.open_cells([f"{SETUP}flag = {str(flag)!r}", *CELLS.values()])


def cell(page, name):
    return page.locator(".jp-CodeCell").nth(1 + list(CELLS).index(name))


def start(page, name, source=None):
    page.evaluate(START_CELL, [1 + list(CELLS).index(name), source])


def finish(page):
    page.wait_for_function("window.cellsRan", polling=50)


def click(widget, name):
    widget.get_by_role("button", name=name, exact=True).click()


def type_tree(page, text):
    explorer = cell(page, "retyped explorer")
    explorer.locator("textarea").fill(text)
    explorer.locator("textarea").press("Enter")
    return explorer, explorer.locator(".mm-formula")


def test_leaves_change_by_typing_arrow_keys_and_buttons(page):
    explorer, formula = type_tree(page, "3 5 2 9")
    expect(formula).to_contain_text("max(min(3, 5), min(2, 9))")
    explorer.get_by_label("Leaf 3", exact=True).click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("-1234", delay=60)
    expect(formula).to_contain_text("min(−1234, 9)")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("4")
    expect(formula).to_contain_text("max(3, 4) = 4")
    page.keyboard.press("ArrowUp")
    expect(formula).to_contain_text("max(3, 5) = 5")
    click(explorer, "Lower leaf 1")
    expect(formula).to_contain_text("max(2, 5) = 5")
    click(explorer, "Raise leaf 4")
    expect(formula).to_contain_text("min(5, 10)")
    expect(explorer).to_contain_text("MAX goes to C, then MIN goes to the leaf 5")


def test_a_named_tree_is_pruned_and_stepped_through(page):
    explorer, _ = type_tree(page, '{"<b>": P(H: 3, I: 5), "a2": Q(J: 2, K: 9)}')
    explorer.get_by_label("Search").select_option("Alpha-beta")
    expect(explorer.locator(".mm-pruning")).to_contain_text("K (value 9)")
    expect(explorer.locator(".mm-node.mm-cut .mm-name")).to_have_text("K")
    expect(explorer.locator(".mm-branch")).to_have_text(["<b>", "a2"])
    explorer.get_by_label("Step by step").check()
    click(explorer, "Forward")
    expect(explorer.locator(".mm-stepper")).to_contain_text("Follow <b> down to P")
    explorer.get_by_label("Step by step").uncheck()
    expect(explorer.locator(".mm-stepper")).to_have_count(0)
    explorer.get_by_label("Search").select_option("Minimax")
    expect(explorer.locator(".mm-node.mm-cut")).to_have_count(0)


def test_enter_adds_a_line_to_an_outline(page):
    explorer, formula = type_tree(page, "Top")
    page.keyboard.type("  H: 3\n  I: 12")
    click(explorer, "Draw")
    expect(formula).to_contain_text("max(3, 12) = 12")


def test_a_new_tree_a_broken_tree_and_the_other_starter(page):
    explorer, formula = type_tree(page, "[[3,12,8],[2,4,6],[14,5,2]]")
    expect(formula).to_contain_text("max(3, 2, 2) = 3")
    type_tree(page, "[[1, 2], [3")
    expect(explorer.get_by_role("alert")).to_contain_text("[")
    expect(explorer.locator("textarea")).to_have_value("[[1, 2], [3")
    expect(explorer.locator(".mm-leaf-box input")).to_have_count(9)
    explorer.get_by_label("First to move").select_option("MIN")
    expect(formula).to_contain_text("min(12, 6, 14) = 6")
    expect(explorer.locator(".mm-problem")).to_be_hidden()
    explorer.get_by_label("First to move").select_option("MAX")
    expect(formula).to_contain_text("max(3, 2, 2) = 3")


def test_the_complexity_sliders(page):
    table = cell(page, "complexity")
    leaves = table.locator(".mm-yours td:nth-of-type(1)")
    expect(leaves).to_have_text(["1,500,625", "2,449"])
    table.get_by_role("slider", name="d (plies deep)").press("ArrowRight")
    expect(leaves).to_have_text([f"{35**5:,}", f"{35**3 + 35**2 - 1:,}"])
    table.get_by_role("slider", name="b (moves a turn)").press("ArrowLeft")
    expect(leaves.first).to_have_text(f"{34**5:,}")
    click(table, "Tic-tac-toe")
    expect(leaves.first).to_have_text(f"{4**9:,}")


def test_a_practice_problem_wrongly_then_rightly(page):
    sheet, run = cell(page, "problem").locator(".mm-practice"), PROBLEM.run
    verdict = sheet.get_by_role("status")
    names = {node["state"]: node["name"] for node in game_tree(run.game).nodes.values()}
    for visit in run.visits:
        if visit.children:
            sheet.get_by_label(f"Value of {names[visit.state]}").fill(str(visit.returned))
    for visit in run.root.children:
        for box, bound in zip(("alpha", "beta"), visit.window, strict=True):
            sheet.get_by_label(f"{box} at {names[visit.state]}").fill(str(bound))

    largest = max(run.game.tree[0])
    sheet.get_by_label("Value of B").fill(str(largest))
    click(sheet, "Check")
    expect(verdict).to_contain_text(f"B does not return {largest}")
    expect(sheet.get_by_label("Value of B")).to_be_focused()

    sheet.get_by_label("Value of B").fill(str(min(run.game.tree[0])))
    page.keyboard.press("Enter")
    expect(verdict).to_contain_text("Look at C")
    click(sheet, f"Cut the branch to the leaf {run.game.tree[1][1]}")
    click(sheet, "Check")
    expect(verdict).to_contain_text("Correct")


@pytest.mark.parametrize(
    "control", ["[data-cell='0']", ".mm-viewer .mm-tree", ".mm-practice select"]
)
def test_keys_pressed_in_a_widget_are_not_notebook_shortcuts(page, control):
    before = page.evaluate(CELL_COUNT)
    page.locator(control).first.focus()
    page.keyboard.press("b")  # "insert a cell below"; others would delete the widget's own cell
    page.wait_for_timeout(200)
    assert page.evaluate(CELL_COUNT) == before


@pytest.mark.parametrize("search", SEARCHES)
def test_an_interrupt_leaves_the_kernel_its_console_and_the_widgets_usable(page, flag, search):
    flag.unlink(missing_ok=True)
    start(page, "scratch", SEARCHES[search])
    if "interrupting" not in SEARCHES[search]:
        give_up = time.monotonic() + 30
        while not flag.exists() and time.monotonic() < give_up:
            page.wait_for_timeout(20)
        page.evaluate("void jupyterapp.commands.execute('notebook:interrupt-kernel')")
    finish(page)
    output = cell(page, "scratch").locator(".jp-OutputArea")
    expect(output).to_contain_text("interrupt", ignore_case=True)

    is_whole = "console == (sys.stdout, sys.stderr, input)"
    start(page, "scratch", f"print({is_whole}, check('minimax_value', minimax_value).passed)")
    expect(output).to_have_text("True True", timeout=30_000)
    finish(page)
    explorer = cell(page, "explorer")
    explorer.get_by_label("Leaf 4", exact=True).fill(leaf := str(list(SEARCHES).index(search)))
    expect(explorer.locator(".mm-formula")).to_contain_text(f"min(2, {leaf})")


def test_no_rapid_click_on_a_leaf_is_lost(page):
    explorer = cell(page, "explorer")
    explorer.get_by_label("Leaf 1", exact=True).fill("990")
    expect(explorer.locator(".mm-formula")).to_contain_text("min(990, 5)")
    explorer.get_by_label("Raise leaf 1").focus()
    for _ in range(20):
        page.keyboard.press("Enter")
    expect(explorer.locator(".mm-formula")).to_contain_text("min(1010, 5)")


def test_two_views_of_a_practice_sheet_keep_their_verdicts_apart(page):
    first, second = cell(page, "practice").locator(".mm-practice").all()
    first.get_by_role("button", name="Check").click()
    expect(first.locator("input:focus")).to_have_count(1)
    expect(first.locator("[role=status]")).not_to_be_empty()
    expect(second.locator("[role=status]")).to_be_empty()
    second.get_by_role("button", name="Next problem").click()
    expect(first.get_by_label("Problem")).to_have_value("2")
    expect(first.locator("[role=status]")).to_be_empty()


@pytest.mark.parametrize(
    ("name", "control"),
    [("tictactoe", "[data-cell='0']"), ("explorer", "textarea"), ("complexity", "[type=range]")],
)
def test_shift_enter_in_a_widget_runs_its_cell(page, name, control):
    prompt = cell(page, name).locator(".jp-InputPrompt")
    before = prompt.text_content()
    cell(page, name).locator(control).first.focus()
    page.keyboard.press("Shift+Enter")
    expect(prompt).not_to_have_text(before)
    expect(prompt).not_to_contain_text("*", timeout=30_000)
    expect(cell(page, name).locator(".mm")).to_have_count(1)


def test_cells_run_again_and_out_of_order(page):
    viewer = cell(page, "viewer")
    viewer.get_by_role("button", name="Play").click()
    for _ in range(2):
        start(page, "viewer")
        finish(page)
    page.evaluate(START_CELL, [0, None])
    finish(page)
    viewer.get_by_role("button", name="Forward").click()
    expect(viewer.locator(".mm-counter")).to_contain_text("Step 2 of")


def test_every_widget_fits_a_narrow_window(page):
    size = page.viewport_size
    page.set_viewport_size({"width": 400, "height": 900})
    page.wait_for_function("document.querySelector('.mm').clientWidth < 400")
    overflowing = page.locator(".mm").evaluate_all(
        "all => all.filter(e => e.scrollWidth > e.clientWidth).map(e => e.className)"
    )
    page.set_viewport_size(size)
    assert overflowing == []


@pytest.mark.parametrize("theme", ["Light", "Dark"])
def test_text_has_enough_contrast_and_axe_finds_nothing_serious(running_lab, page, theme):
    running_lab.change_theme(page, theme)
    cell(page, "small viewer").get_by_role("slider").fill("11")
    names = ["retyped explorer", "tictactoe", "complexity", "problem", "small viewer", "finding"]
    contrasts = [found for name in names for found in cell(page, name).evaluate(CONTRASTS)]
    assert len(contrasts) > 100
    assert [(text, ratio) for text, ratio in contrasts if ratio < 4.5] == []
    cell(page, "practice").locator("details").first.evaluate("details => details.open = true")
    assert serious_violations(page, ".jp-OutputArea-output") == []
