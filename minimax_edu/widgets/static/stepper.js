// Steps through one run: a sentence, the tree and the code at each step.

const WIDEST_UNFOLDED = 1200;
const PLAY_MILLISECONDS = { 1600: "Slow", 700: "Normal speed", 120: "Fast" };

// A finding puts the learner's own names between backticks.
function withNamesAsCode(text) {
  return text.split(/`([^`]+)`/).map((part, at) => (at % 2 ? html("code", {}, part) : part));
}

class StepView {
  constructor({ scene, steps, sources, notes, grows, pathName = "Call stack", offThePath }) {
    this.offThePath = new Set(offThePath);
    this.scene = scene;
    this.steps = steps;
    this.grows = grows;
    this.tree = new TreeView(scene);
    this.code = sources.length ? new CodeView(sources, steps) : null;
    this.sentence = html("p", { class: "mm-sentence", tabindex: 0, "aria-live": "polite" });
    this.stack = html("ol", { class: "mm-stack", tabindex: 0, "aria-label": pathName });
    const sentences = steps.map((step) => step.text);
    this.element = html(
      "div",
      { class: grows ? "mm-step mm-growing" : "mm-step" },
      withRoomFor(sentences, this.sentence),
      html("div", { class: "mm-stage" }, this.tree.element, this.code?.element ?? null),
      html("div", { class: "mm-path" }, html("span", { class: "mm-note" }, pathName), this.stack),
      ...notes.map((note) => html("p", { class: "mm-note" }, note)),
    );
    // Nothing can be scrolled until it is on the page.
    new ResizeObserver(() => this.reveal()).observe(this.element);
  }

  looksAt(position) {
    const looks = this.scene.nodes.map((node) => ({ status: "waiting", label: node.label }));
    for (const step of this.steps.slice(0, position + 1)) {
      for (const index in step.changes) Object.assign(looks[index], step.changes[index]);
    }
    return looks;
  }

  show(position, folded, zoom) {
    const step = (this.step = this.steps[position]);
    const looks = this.looksAt(position);
    const path = [];
    for (let at = step.node; at != null; at = this.scene.nodes[at].parent) path.unshift(at);
    const ended = step.kind === "end";
    looks[step.node].current = !ended;
    if (this.grows) {
      if (!ended) for (const index of path) looks[index].status = "open";
      this.scene.nodes.forEach(({ children }, index) => {
        looks[index].childless = children.every((child) => looks[child].status === "waiting");
      });
    }

    const bestLine = [...looks.keys()].filter((index) => looks[index].best);
    const places = folded ? this.tree.foldedAround(bestLine.length ? bestLine : path) : null;
    this.tree.resize(folded ? this.tree.foldedWidth : this.scene.width, zoom);
    this.tree.paint(looks, places);
    const isFinding = step.kind === "finding";
    this.sentence.replaceChildren(...(isFinding ? withNamesAsCode(step.text) : [step.text]));
    this.sentence.classList.toggle("mm-faulty", isFinding);
    const calls = ended ? [] : path.filter((index) => !this.offThePath.has(index));
    this.stack.replaceChildren(...calls.map((index) => this.call(index, looks[index])));
    this.code?.show(position);
    this.reveal();
  }

  reveal() {
    this.tree.reveal(this.step.node);
    this.code?.reveal();
    this.stack.scrollLeft = this.stack.scrollWidth;
  }

  call(index, look) {
    const node = this.scene.nodes[index];
    const name = node.leaf ? node.name || "leaf" : `${node.name} (${node.side})`;
    return html("li", {}, look.window ? `${name} ${look.window}` : name);
  }
}

class Stepper {
  constructor(shown) {
    this.view = new StepView(shown);
    this.last = shown.steps.length - 1;
    this.zoom = null;
    this.timer = null;

    this.back = button("Back", () => this.jump(this.position - 1));
    this.forward = button("Forward", () => this.jump(this.position + 1), { class: "mm-main" });
    this.play = button("Play", () => (this.timer ? this.pause() : this.run()));
    this.speed = menu(PLAY_MILLISECONDS, () => this.timer && this.run());
    this.speed.value = 700;
    this.speed.setAttribute("aria-label", "Speed");
    this.slider = html("input", { type: "range", min: 0, max: this.last, "aria-label": "Step" });
    this.slider.addEventListener("input", () => this.jump(Number(this.slider.value)));
    this.counter = html("span", { class: "mm-counter" });
    const isLarge = shown.scene.width > WIDEST_UNFOLDED;
    this.fold = html("input", { type: "checkbox", onchange: () => this.rescale(null) });
    this.fold.checked = isLarge;
    const toFinding = button("Go to the mistake", () => this.jump(shown.finding));

    this.element = html(
      "div",
      { class: "mm-stepper", onkeydown: (event) => this.press(event) },
      row(
        button("Start", () => this.jump(0)),
        this.back,
        this.forward,
        button("End", () => this.jump(this.last)),
        this.play,
        this.speed,
        this.slider,
        this.counter,
        shown.finding == null ? null : toFinding,
      ),
      isLarge ? this.zoomControls() : null,
      this.view.element,
    );
    this.show(shown.finding ?? 0);
  }

  zoomControls() {
    const tree = this.view.tree;
    return row(
      html("label", {}, this.fold, " Fold the branches that the search is not in"),
      button("Zoom out", () => this.rescale(Math.max(0.005, tree.scale / 1.5))),
      button("Zoom in", () => this.rescale(Math.min(2, tree.scale * 1.5))),
      button("Fit", () => this.rescale(Math.min(1, (tree.element.clientWidth - 2) / tree.fullWidth))),
    );
  }

  rescale(zoom) {
    this.zoom = zoom;
    this.show(this.position);
  }

  press(event) {
    const { position, last } = this;
    const target = { ArrowLeft: position - 1, ArrowRight: position + 1, Home: 0, End: last }[event.key];
    if (target === undefined || event.target === this.speed) return;
    event.preventDefault();
    this.jump(target);
  }

  jump(position) {
    this.pause();
    this.show(position);
  }

  show(position) {
    this.position = Math.max(0, Math.min(position, this.last));
    this.slider.value = this.position;
    this.counter.textContent = `Step ${this.position + 1} of ${this.last + 1}`;
    setEnabled(this.back, this.position > 0);
    setEnabled(this.forward, this.position < this.last);
    this.view.show(this.position, this.fold.checked, this.zoom);
  }

  run() {
    this.jump(this.position === this.last ? 0 : this.position);
    this.play.textContent = "Pause";
    this.timer = setInterval(() => {
      this.show(this.position + 1);
      if (this.position === this.last) this.pause();
    }, Number(this.speed.value));
  }

  pause() {
    clearInterval(this.timer);
    this.timer = null;
    this.play.textContent = "Play";
  }
}
