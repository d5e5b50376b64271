const MOST_TEXT_ROWS = 12;
const TEXT_COLUMNS = 52;

function leafBox(ordinal, width, send) {
  const input = html("input", { type: "text", "aria-label": `Leaf ${ordinal}` });
  const number = () => Number(input.value.replace("−", "-"));
  // A lone "-" may be the start of a number, so it is not sent until the learner leaves the box.
  const unfinished = () => /^[-−+.]?$/.test(input.value);
  input.addEventListener("input", () => unfinished() || send(input.value));
  input.addEventListener("change", () => unfinished() && send(input.value));
  input.addEventListener("focus", () => input.select());
  const nudge = (by) => {
    if (!Number.isFinite(number())) return;
    input.value = Number((number() + by).toPrecision(12));
    send(input.value);
  };
  input.addEventListener("keydown", (event) => {
    const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!by) return;
    event.preventDefault();
    nudge(by);
  });
  const nudger = (text, by, verb) =>
    button(text, () => nudge(by), { tabindex: -1, "aria-label": `${verb} leaf ${ordinal}` });
  const place = { class: "mm-leaf-box", x: -width / 2, y: -HALF_HEIGHT, width, height: 58 };
  return svg("foreignObject", place, input, nudger("−", -1, "Lower"), nudger("+", 1, "Raise"));
}

// A longer number makes the tree be rebuilt. This keeps the focus and the text being typed.
function keepingFocus(holder, rebuild) {
  const old = document.activeElement;
  const place = [...holder.querySelectorAll("input, button")].indexOf(old);
  rebuild();
  const control = holder.querySelectorAll("input, button")[place];
  if (!control) return;
  control.focus();
  control.parentElement.firstChild.value = old.parentElement.firstChild.value;
}

// Enter draws the tree, unless the text is an outline that needs more lines.
function treeBox(draw) {
  const box = html("textarea", { rows: 1, spellcheck: "false", onchange: draw });
  const fit = () => {
    const rows = box.value.split("\n").map((line) => Math.ceil(line.length / TEXT_COLUMNS) || 1);
    box.rows = Math.min(MOST_TEXT_ROWS, rows.reduce((sum, each) => sum + each));
  };
  box.addEventListener("input", fit);
  box.addEventListener("keydown", (event) => {
    const startsOutline = /^[^([{]*$/.test(box.value) && /^\s*(?!inf)\p{L}/iu.test(box.value);
    if (event.key !== "Enter") return;
    event.preventDefault();
    if (!startsOutline && !box.value.includes("\n")) return draw();
    // Left to itself, Enter adds no line inside JupyterLab.
    box.setRangeText("\n", box.selectionStart, box.selectionEnd, "end");
    fit();
  });
  return Object.assign(box, { fit });
}

function render({ model, el }) {
  const type = () => model.send({ do: "type", text: text.value });
  const view = () => model.send({ do: "view", search: search.value, stepping: stepping.checked });
  const text = treeBox(type);
  const starter = menu({ MAX: "MAX", MIN: "MIN" }, () => model.send({ do: "start", side: starter.value }));
  const search = menu({}, view);
  const stepping = html("input", { type: "checkbox", onchange: view });
  const notes = html("p", { class: "mm-sentence", role: "status" });
  const holder = html("div", { class: "mm-editable" });
  const formula = html("p", { class: "mm-formula", "aria-live": "polite" });
  const sentence = html("p");
  const pruning = html("p", { class: "mm-pruning", "aria-live": "polite" });
  const result = html("div", {}, holder, formula, sentence, pruning);
  const steps = html("div");
  mount(
    el,
    "mm-explorer",
    row(labelled("Tree", text), button("Draw", type)),
    row(labelled("First to move", starter), labelled("Search", search), html("label", {}, stepping, " Step by step")),
    problemLine(model),
    notes,
    result,
    steps,
  );

  watch(model, "problem", (problem) => (notes.hidden = Boolean(problem))); // they are about the old text

  let tree, shape, stepper;
  function rebuild(scene) {
    const namesLeaves = scene.nodes.some((node) => node.leaf && node.name);
    tree = new TreeView({ ...scene, height: scene.height + (namesLeaves ? 22 : 8) });
    let leaves = 0;
    scene.nodes.forEach((node, index) => {
      if (!node.leaf) return;
      const send = (text) => model.send({ do: "leaf", node: index, text });
      tree.part(index).shape.append(leafBox(++leaves, scene.slot - 12, send));
    });
    holder.replaceChildren(tree.element);
  }

  function paint({ scene, labels, best, cut }) {
    const newShape = JSON.stringify(scene.nodes.map((node) => [node.x, node.side, node.name, node.branch]));
    if (newShape !== shape) keepingFocus(holder, () => rebuild(scene));
    shape = newShape;
    const status = (index) => (cut.includes(index) ? "cut" : "done");
    tree.paint(labels.map((label, index) => ({ status: status(index), label, best: best.includes(index) })));
    labels.forEach((label, index) => {
      const input = tree.part(index).shape.querySelector("input");
      // Leave the box being edited alone: the kernel's value may be out of date.
      if (input && !input.parentElement.contains(document.activeElement)) input.value = label;
    });
  }

  watch(model, "shown", (shown) => {
    paint(shown);
    text.value = shown.text;
    text.fit();
    starter.value = shown.root;
    search.replaceChildren(...shown.searches.map((name) => html("option", {}, name)));
    search.value = shown.search;
    notes.textContent = shown.notes.join("\n");
    formula.textContent = "value = " + shown.formula.join("\n      = ");
    sentence.textContent = shown.sentence;
    pruning.textContent = shown.pruning.join("\n");
    stepper?.pause();
    stepper = shown.steps && new Stepper(shown.steps);
    steps.replaceChildren(stepper?.element ?? "");
    result.hidden = stepping.checked = Boolean(stepper);
  });
  return () => stepper?.pause();
}
