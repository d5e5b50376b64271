const INSTRUCTIONS = {
  minimax: "Type the value of each node into its triangle, from the bottom up.",
  alphabeta:
    "Search from left to right. Above each node that you reach, type α and β as they are on " +
    "arrival (inf means ∞). In its triangle, type what it returns. " +
    "Click the circle on a branch to cut it. Check as often as you like.",
};

// `result` is "right" or "wrong". Without it, the control is unmarked.
function mark(control, result) {
  control.classList.toggle("mm-right", result === "right");
  control.classList.toggle("mm-wrong", result === "wrong");
  if (control.matches("input")) control.setAttribute("aria-invalid", result === "wrong");
}

// JupyterLab cancels Enter's usual effect, so a box gets no change event from it.
function onEnter(act) {
  return (event) => event.key === "Enter" && act();
}

class PracticeTree {
  constructor(scene, prunes, onchange, oncheck) {
    // The boxes for α and β take a board's place above the node, so the branch stops short of them.
    const hasWindow = (node) => prunes && !node.leaf && node.parent != null;
    const withRoom = (node) => ({ ...node, sketchHeight: hasWindow(node) ? 28 : 0 });
    this.scene = { ...scene, nodes: scene.nodes.map(withRoom) };
    this.tree = new TreeView(this.scene);
    this.tree.smallestZoom = 0.75;
    this.tree.resize(scene.width);
    this.cut = new Set();
    this.controls = [];
    this.onchange = onchange;
    this.oncheck = oncheck;
    // Nodes are added in search order, which makes that the order of the Tab key too.
    const add = (index) => {
      const node = scene.nodes[index];
      if (prunes && index > 0) this.addCutter(index);
      if (hasWindow(node)) this.addWindow(index);
      node.children.forEach(add);
      if (!node.leaf) this.addValue(index);
    };
    this.layer = svg("g");
    this.tree.picture.append(this.layer);
    add(0);
    this.rootWindow = prunes ? "α = −∞, β = +∞" : "";
    this.paint();
  }

  place(index, box, control, x, y, width, height) {
    const node = this.scene.nodes[index];
    const holder = svg("foreignObject", { x: node.x + x, y: node.y + y, width, height }, control);
    this.layer.append(holder);
    this.controls.push({ index, box, holder, element: control.querySelector("input") ?? control });
  }

  input(label) {
    const oninput = (event) => {
      // A box has room for three characters.
      const short = event.target.value.replace("<=", "≤").replace(">=", "≥");
      if (short !== event.target.value) event.target.value = short;
      this.onchange(event);
    };
    return html("input", { type: "text", "aria-label": label, oninput, onkeydown: onEnter(this.oncheck) });
  }

  addValue(index) {
    const node = this.scene.nodes[index];
    const y = node.side === "MAX" ? -1 : -18;
    this.place(index, "value", this.input(`Value of ${node.name}`), -16, y, 32, 19);
  }

  addWindow(index) {
    const name = this.scene.nodes[index].name;
    for (const [box, symbol, x] of [["alpha", "α", -58], ["beta", "β", 1]]) {
      const label = html("label", {}, symbol, this.input(`${box} at ${name}`));
      this.place(index, box, label, x, -47, 57, 22);
    }
  }

  addCutter(index) {
    const node = this.scene.nodes[index];
    const parent = this.scene.nodes[node.parent];
    const toggle = (event) => {
      this.cut.delete(index) || this.cut.add(index);
      this.paint();
      this.onchange(event);
    };
    const label = `Cut the branch to ${node.name || `the leaf ${node.label}`}`;
    const top = HALF_HEIGHT + node.sketchHeight;
    const x = 0.4 * (parent.x - node.x);
    const y = -top - 0.4 * (this.scene.level - HALF_HEIGHT - top);
    this.place(index, "cut", button("", toggle, { "aria-label": label }), x - 12, y - 12, 24, 24);
  }

  isBelowACut(index) {
    return index != null && (this.cut.has(index) || this.isBelowACut(this.scene.nodes[index].parent));
  }

  paint() {
    const looks = this.scene.nodes.map((node, index) => ({
      status: this.isBelowACut(index) ? "cut" : "done",
      label: node.label,
      window: index === 0 ? this.rootWindow : "",
    }));
    this.tree.paint(looks);
    for (const { index, box, holder, element } of this.controls) {
      const hangsFrom = box === "cut" ? this.scene.nodes[index].parent : index;
      holder.classList.toggle("mm-hidden", this.isBelowACut(hangsFrom));
      if (box !== "cut") continue;
      element.setAttribute("aria-pressed", this.cut.has(index));
      element.textContent = this.cut.has(index) ? "×" : "";
    }
  }

  answers() {
    const boxes = this.controls.filter(({ box }) => box !== "cut");
    const typed = boxes.map(({ index, box, element }) => [index, box, element.value]);
    return { typed, cut: [...this.cut] };
  }

  fillIn({ typed, cut }) {
    for (const [index, box, text] of typed) {
      const control = this.controls.find((each) => each.index === index && each.box === box);
      if (control) control.element.value = text;
    }
    this.cut = new Set(cut);
    this.paint();
  }

  point(verdict) {
    for (const { index, box, element } of this.controls) {
      const meant = index === verdict.node && box === verdict.box;
      mark(element, verdict.marks?.[`${index} ${box}`]);
      if (meant) element.focus({ preventScroll: true });
      if (meant) this.tree.reveal(index);
    }
  }
}

// The browser keeps the open problem and its answers, since they must outlast the page and the kernel.
// A cell is known by its notebook and the problem that it starts with.
class PracticeMemory {
  constructor(model) {
    const notebook = model.widget_manager?.context?.path ?? location.pathname;
    this.key = `minimax_edu practice ${notebook} ${Object.values(model.get("shown").first)}`;
  }

  read() {
    try {
      return JSON.parse(localStorage.getItem(this.key));
    } catch {
      return null; // a browser may forbid storage
    }
  }

  write(work) {
    try {
      localStorage.setItem(this.key, JSON.stringify(work));
    } catch {
      // Storage is forbidden or full, and practice goes on without it.
    }
  }
}

function sameProblem(one, other) {
  return Object.keys(one).every((setting) => one[setting] === other[setting]);
}

function render({ model, el }) {
  const pose = (settings) => model.send({ do: "pose", ...settings });
  const mode = menu({ minimax: "Minimax", alphabeta: "Alpha-beta" }, () => pose({ mode: mode.value }));
  const shapes = model.get("shown").shapes.map(([b, d]) => [`${b},${d}`, `${b} moves, ${d} levels`]);
  const shape = menu(Object.fromEntries(shapes), () => {
    const [branching, depth] = shape.value.split(",").map(Number);
    pose({ branching, depth });
  });
  const levels = { easy: "Easy", medium: "Medium", hard: "Hard" };
  const difficulty = menu(levels, () => pose({ difficulty: difficulty.value }));
  // Anything but digits goes as it was typed, so that the refusal can quote it.
  const open = () => {
    const typed = seed.value.normalize("NFKC").trim();
    pose({ seed: /^\d{1,9}$/.test(typed) ? Number(typed) : typed });
  };
  const seed = html("input", { type: "text", size: 4, onchange: open, onkeydown: onEnter(open) });
  const next = () => pose({ seed: model.get("shown").settings.seed + 1 });

  // A widget may be displayed twice, with different answers. This id matches a verdict to its view.
  // An edit changes it, so that a late verdict from a busy kernel does not mark newer answers.
  let view = Math.random();
  let sheet, stepper;
  const check = () => model.send({ do: "check", view, seen: model.get("shown").settings, ...sheet.answers() });
  const memory = new PracticeMemory(model);
  let earlier = memory.read();
  const remember = () => memory.write({ settings: model.get("shown").settings, ...sheet.answers() });
  const instructions = html("p", { class: "mm-note" });
  const holder = html("div");
  const verdictLine = html("p", { role: "status" });
  const solution = html("details");
  const tell = (verdict) => {
    verdictLine.textContent = verdict.text ?? "";
    verdictLine.className = `mm-sentence mm-verdict-${verdict.kind}`;
    sheet.point(verdict);
    if (verdict.text) verdictLine.scrollIntoView({ block: "nearest" });
  };
  // The explanation stays while the learner acts on it; "Correct" and a box's mark go out of date.
  const edited = (event) => {
    view = Math.random();
    mark(event.target);
    remember();
    if (verdictLine.classList.contains("mm-verdict-right")) tell({});
  };
  const blankSheet = () => {
    const { scene, settings } = model.get("shown");
    view = Math.random();
    sheet = new PracticeTree(scene, settings.mode === "alphabeta", edited, check);
    holder.replaceChildren(sheet.tree.element);
    tell({});
  };
  const clear = () => {
    blankSheet();
    remember();
  };

  mount(
    el,
    "mm-practice",
    row(labelled("Search", mode), labelled("Size", shape), labelled("Difficulty", difficulty), labelled("Problem", seed)),
    problemLine(model),
    instructions,
    holder,
    row(button("Check", check, { class: "mm-main" }), button("Next problem", next), button("Clear", clear)),
    verdictLine,
    solution,
  );

  watch(model, "shown", (shown) => {
    const settings = shown.settings;
    mode.value = settings.mode;
    shape.value = `${settings.branching},${settings.depth}`;
    difficulty.value = settings.difficulty;
    seed.value = settings.seed;
    instructions.textContent = INSTRUCTIONS[settings.mode];
    const isOpening = !sheet;
    blankSheet();
    const isEarlier = earlier && sameProblem(earlier.settings, settings);
    if (isEarlier) sheet.fillIn(earlier);
    if (earlier && !isEarlier && isOpening) pose(earlier.settings);
    else earlier = null;
    if (!isOpening) remember();
    stepper?.pause();
    stepper = new Stepper(shown.solution);
    solution.open = false;
    solution.replaceChildren(html("summary", {}, "Step through the solution"), stepper.element);
  });
  model.on("change:verdict", () => model.get("verdict").view === view && tell(model.get("verdict")));
  return () => stepper.pause();
}
