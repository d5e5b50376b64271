const HEADINGS = ["Search", "Leaves", "At a million a second", "Digits in the number of leaves"];
const NOTE =
  "The last four rows are minimax on a whole game, estimated from rough averages. " +
  "A bar that fades runs off the scale.";

function tableRow({ name, leaves, time, share, yours }) {
  const bar = html("div", { class: share > 1 ? "mm-bar mm-off-scale" : "mm-bar" });
  bar.style.width = `${100 * Math.min(share, 1)}%`;
  const cells = [leaves, time, bar].map((content) => html("td", {}, content));
  return html("tr", { class: yours ? "mm-yours" : "mm-real" }, html("th", { scope: "row" }, name), ...cells);
}

function render({ model, el }) {
  const { ranges, games } = model.get("shown");
  const sliders = {};
  const readouts = {};
  const oninput = () => model.send({ do: "size", b: Number(sliders.b.value), d: Number(sliders.d.value) });
  const sliderRows = Object.entries(ranges).map(([name, [label, min, max]]) => {
    sliders[name] = html("input", { type: "range", min, max, oninput, "aria-label": label });
    readouts[name] = html("span");
    return html("label", { class: "mm-slider" }, html("span", {}, label), sliders[name], readouts[name]);
  });
  const presets = Object.entries(games).map(([name, [b, d]]) =>
    button(name, () => {
      [sliders.b.value, sliders.d.value] = [b, d];
      oninput();
    }),
  );
  const body = html("tbody");
  const head = html("thead", {}, html("tr", {}, ...HEADINGS.map((text) => html("th", { scope: "col" }, text))));
  const table = html("div", { class: "mm-scroll", tabindex: 0 }, html("table", { class: "mm-growth" }, head, body));
  const note = html("p", { class: "mm-note" }, NOTE);
  mount(el, "mm-complexity", ...sliderRows, row(...presets), problemLine(model), table, note);

  watch(model, "shown", (shown) => {
    for (const name in sliders) {
      // Leave the slider being moved alone: the kernel's value may be out of date.
      if (sliders[name] !== document.activeElement) sliders[name].value = shown[name];
      readouts[name].textContent = shown[name];
    }
    body.replaceChildren(...shown.rows.map(tableRow));
  });
}
