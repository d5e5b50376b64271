"""The browser edition, built with --offline. The tests share one visit, and run in order."""

import shutil
import subprocess
import sys

import nbformat
import pytest

from browser.lab import CELL_ERRORS
from browser.live import MODEL, Visit
from checkout import ROOT, load_script
from classroom.classwork import needs_nbgrader, read_marks, run

pytest.importorskip("jupyterlite_core")
pytestmark = pytest.mark.skipif(not shutil.which("npm"), reason="The site's build needs Node.js")
build = load_script("notebooks/src/build.py")

FORGET_EVERYTHING = "%reset -f"
ENDLESS = """
from minimax_edu import check

def endless(board):
    while True:
        try:
            while True: pass
        except:
            pass

check("empty_cells", endless)
"""
SLOW_BOARD = """
from minimax_edu import TicTacToe
from minimax_edu.widgets import GameBoard

def never_moves(game, state):
    global worked
    while True:
        worked = True

GameBoard(TicTacToe(), player=never_moves)
"""


@pytest.fixture(scope="module")
def visit(running_lab, tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    command = [sys.executable, ROOT / "notebooks/src/website.py", site, "00", "--offline"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    with Visit(running_lab.browser, site) as visit:
        yield visit
    assert (visit.refused, visit.page_errors) == ([], [])


def run_cells(visit, cells):
    """In the kernel that is running, since a new one takes seconds. Returns each cell's text."""
    cells = [nbformat.v4.new_code_cell(FORGET_EVERYTHING), *cells]
    notebook = visit.run_all(nbformat.v4.new_notebook(cells=cells))
    assert visit.page.evaluate(CELL_ERRORS) == []
    return {cell["id"]: text_of(cell) for cell in notebook["cells"]}


def text_of(cell):
    outputs = cell.get("outputs", [])
    assert [output for output in outputs if output.get("name") == "stderr"] == []
    return "".join(
        output["text"] if "text" in output else output["data"].get("text/plain", "")
        for output in outputs
    )


def answer(visit, exercise, code):
    write = f"""([exercise, code]) => [...{MODEL}.cells]
        .find(cell => cell.getMetadata("nbgrader")?.grade_id === exercise)
        .sharedModel.setSource(code)"""
    visit.page.evaluate(write, [exercise, code])


def test_the_front_page_leads_to_a_game(visit):
    visit.page.goto(visit.url)
    visit.page.get_by_role("link", name="Play a game").click()
    board = visit.play_a_move()
    board.locator("[data-cell][aria-label^='Cell 1:']").click()
    board.locator("[data-cell]", has_text="2O").wait_for()
    board.locator("[data-cell][aria-label^='Cell 3:']").click()
    board.get_by_text("you lose").wait_for()


def test_work_is_saved_unasked_and_is_there_after_a_reload(visit):
    answer(visit, "first_moves", "first_moves = 4 + 5")
    answer(visit, "openings", "openings = 81")
    visit.run_all()
    visit.page.wait_for_function(f"!{MODEL}.dirty")
    visit.page.reload()
    visit.wait_until_idle()
    visit.page.get_by_text("first_moves = 4 + 5").wait_for(state="attached")
    visit.page.locator(".mm-game.mm-gone").wait_for(state="attached")


def test_progress_reads_that_work_and_a_hand_out_is_graded(visit, tmp_path):
    needs_nbgrader()
    run("assign", "00", "--course", tmp_path)
    (hand_out,) = tmp_path.glob("release/*.ipynb")
    visit.add("hand_out", nbformat.read(hand_out, as_version=4))
    answer(visit, "openings", "openings = 72")
    visit.run_all()
    with visit.page.expect_download() as download:
        visit.page.locator("[data-command='course:download']:visible").click()
    download.value.save_as(tmp_path / "ada.ipynb")
    run("grade", "00", tmp_path / "ada.ipynb", "--course", tmp_path)
    marks = read_marks(tmp_path / "grades/00.csv")["ada"]
    assert (marks["first_moves"], marks["openings"], marks["total"]) == ("0", "1", "1")

    cell = nbformat.v4.new_code_cell("from minimax_edu import progress; progress()")
    told = " ".join(run_cells(visit, [cell])[cell.id].split())
    assert "first_moves done openings wrong empty_cells untouched" in told
    assert "newer" not in told


def test_the_first_choice_of_a_theme_is_obeyed(visit, running_lab):
    running_lab.change_theme(visit.page, "Dark")
    assert visit.page.locator("body").get_attribute("data-jp-theme-light") == "false"


def test_an_endless_answer_is_stopped(visit):
    cell = nbformat.v4.new_code_cell(ENDLESS)
    assert "still running when its time ran out" in run_cells(visit, [cell])[cell.id]


@pytest.mark.parametrize("control", ["Undo", "Restart"])
def test_a_thinking_computer_leaves_python_free_and_can_be_stopped(visit, control):
    def printed_by(code):
        return visit.page.evaluate(
            """async code => {
                const {kernel} = jupyterapp.shell.currentWidget.sessionContext.session;
                const request = kernel.requestExecute({code});
                let text = "";
                request.onIOPub = ({content}) => void (text += content.text ?? "");
                await request.done;
                return text;
            }""",
            code,
        )

    def is_working():
        code = "import asyncio; worked = False; await asyncio.sleep(0.3); print(worked)"
        return {"True\n": True, "False\n": False}[printed_by(code)]

    run_cells(visit, [nbformat.v4.new_code_cell(SLOW_BOARD)])
    board = visit.page.locator(".mm-game:visible")
    board.locator("[data-cell][aria-label^='Cell 0:']").click()
    board.get_by_text("The computer is thinking").wait_for()
    assert "still running when" in printed_by(ENDLESS.replace("check(", "print(check(") + ")")
    assert is_working()
    board.get_by_role("button", name=control).click()
    board.get_by_text("Your move").wait_for(timeout=20_000)  # its own time is 30 s
    assert not is_working()


@pytest.mark.parametrize("number", ["00", "01", "02", "03", "04", "05", "06"])
def test_a_solved_core_lesson_passes_its_checks(visit, number):
    (source,) = build.select_sources([number])
    cells = [cell for cell in build.read_source(source).cells if cell.cell_type == "code"]
    texts = run_cells(visit, cells)
    verdicts = [text for name, text in texts.items() if name.startswith("check_")]
    assert verdicts and [text for text in verdicts if ": correct." not in text] == []
    assert visit.page.locator("img[src^='data:image/svg']").count() >= 4 * (number == "06")


def test_a_pasted_program_gets_a_finding(visit):
    (source,) = build.select_sources(["debug"])
    told = "".join(run_cells(visit, build.read_source(source).cells).values())
    assert "The losing move is at turn 2" in told and 'breaks the rule "window"' in told
    line = visit.page.locator(".mm-viewer [aria-current]", has_text="alpha = min(alpha, best)")
    line.wait_for(state="attached")
