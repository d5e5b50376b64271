"""Practice in JupyterLab: marks on every filled box, and choosing a problem by its number."""

import pytest

expect = pytest.importorskip("playwright.sync_api").expect

CELLS = [
    "from minimax_edu.widgets import Practice",
    "Practice('minimax', difficulty='medium')",  # as in lesson 03
    "Practice('alphabeta', depth=2)",
]


@pytest.fixture(scope="module")
def page(module_lab):
    return module_lab.open_cells(CELLS)


def marked(sheet, mark):
    return sheet.locator(f"foreignObject .mm-{mark}")


def labels(controls):
    return [control.get_attribute("aria-label") for control in controls.all()]


def test_a_bottom_row_is_marked_before_the_nodes_above_it_are_filled(page):
    sheet = page.locator(".mm-practice").first
    for name, value in zip("DEFG", ("7", "0", "4", "−2"), strict=True):
        sheet.get_by_label(f"Value of {name}").fill(value)
    page.keyboard.press("Enter")
    expect(sheet.get_by_role("status")).to_contain_text("2 entries are wrong")
    assert labels(marked(sheet, "right")) == ["Value of D", "Value of E"]
    assert labels(marked(sheet, "wrong")) == ["Value of F", "Value of G"]
    assert labels(sheet.locator("[aria-invalid=true]")) == ["Value of F", "Value of G"]
    expect(sheet.get_by_label("Value of F")).to_be_focused()

    page.keyboard.type("0")
    assert labels(marked(sheet, "wrong")) == ["Value of G"]


def test_cuts_and_windows_are_marked_too(page):
    sheet = page.locator(".mm-practice").last
    first_cut = sheet.get_by_role("button", name="Cut the branch to B")
    first_cut.click()
    sheet.get_by_label("beta at C").fill("inf")
    sheet.get_by_label("alpha at C").fill("99")
    sheet.get_by_role("button", name="Check").click()
    expect(marked(sheet, "wrong")).to_have_count(2)
    assert labels(marked(sheet, "wrong")) == ["Cut the branch to B", "alpha at C"]
    assert labels(marked(sheet, "right")) == ["beta at C"]
    first_cut.click()
    assert labels(marked(sheet, "wrong")) == ["alpha at C"]


def test_a_sign_typed_as_two_characters_becomes_one(page):
    box = page.locator(".mm-practice").last.get_by_label("Value of A")
    box.press_sequentially("<=-4")
    expect(box).to_have_value("≤-4")


def test_enter_in_the_problem_box_opens_that_problem(page):
    sheet = page.locator(".mm-practice").last
    number, tree = sheet.get_by_label("Problem", exact=True), sheet.locator(".mm-tree").first
    first = tree.text_content()
    sheet.get_by_role("button", name="Next problem").click()
    expect(number).to_have_value("2")
    expect(tree).not_to_have_text(first)
    for typed in ("one", ""):
        number.fill(typed)
        number.press("Enter")
        expect(sheet.get_by_role("alert")).to_contain_text(f"not {typed!r}")
    number.fill("1")
    number.press("Enter")
    expect(tree).to_have_text(first)
    expect(sheet.get_by_role("alert")).to_be_hidden()


def test_a_late_verdict_does_not_mark_a_box_that_has_changed_since(page, module_lab):
    sheet = page.locator(".mm-practice").first
    box = sheet.get_by_label("Value of D")
    box.fill("7")
    # In one go, so that the kernel cannot answer in between.
    box.evaluate("""box => {
        box.dispatchEvent(new KeyboardEvent("keydown", {key: "Enter"}));
        box.value = "3";
        box.dispatchEvent(new Event("input"));
    }""")
    module_lab.wait_until_idle(page)
    assert "Value of D" not in labels(marked(sheet, "right"))
