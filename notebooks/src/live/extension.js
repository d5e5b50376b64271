// A JupyterLab extension for the browser edition, small enough to need no bundler.
(() => {
  const NARROW_SCREEN = 800;

  // Download gives the saved file, which may lack the last few keystrokes.
  function addDownloadButton(app) {
    app.commands.addCommand("course:download", {
      label: "Download",
      caption: "Save this notebook, and download a copy to keep or hand in",
      async execute() {
        await app.shell.currentWidget.context.save();
        await app.commands.execute("docmanager:download");
      },
    });
  }

  // Nothing can reach a busy Python in a browser, so the only way to stop it is a restart.
  function restartOnInterrupt(app) {
    app.commands.commandExecuted.connect((_, { id }) => {
      const kernel = app.shell.currentWidget?.sessionContext?.session?.kernel;
      if (id === "notebook:interrupt-kernel" && kernel?.status === "busy") {
        app.commands.execute("notebook:restart-kernel");
      }
    });
  }

  // While the theme follows the system's, JupyterLab answers a choice of theme only by ending that.
  function obeyTheFirstChoiceOfTheme(app) {
    app.commands.commandExecuted.connect(async (_, { id, args, result }) => {
      if (id !== "apputils:change-theme" || args.again) return;
      await result;
      app.commands.execute(id, { ...args, again: true });
    });
  }

  // A reopened notebook asks the kernel for its widgets, and shows the saved ones only after the
  // answer. JupyterLite never answers, so this does: a kernel that has just started has none.
  function answerForNewKernels({ kernels }) {
    const connectTo = kernels.connectTo.bind(kernels);
    const requestCommInfo = async () => ({ content: { status: "ok", comms: {} } });
    kernels.connectTo = (options) => Object.assign(connectTo(options), { requestCommInfo });
  }

  // A link with &cell=ID runs its lesson as far as that cell, and shows the cell's output.
  async function runUpTo(app, path, id) {
    const panel = await app.commands.execute("docmanager:open", { path });
    await panel.context.ready;
    const cells = panel.content.widgets;
    const index = cells.findIndex((cell) => cell.model.id === id);
    if (index < 0) return; // the learner's copy is older, or the cell was deleted
    const show = () => panel.content.scrollToItem(index, "start");
    await panel.revealed;
    show();
    await panel.sessionContext.ready;
    app.shell.activateById(panel.id);
    panel.content.activeCellIndex = index;
    for (const cell of cells.slice(0, index)) panel.content.select(cell);
    const running = app.commands.execute("notebook:run-cell");
    panel.content.deselectAll();
    await running;
    // Widgets are drawn a moment after their cells end, and push this one down the page.
    const drawing = new ResizeObserver(show);
    for (const cell of cells.slice(0, index + 1)) drawing.observe(cell.node);
    const stop = () => drawing.disconnect();
    for (const event of ["pointerdown", "keydown", "wheel"]) addEventListener(event, stop, { once: true, capture: true });
    setTimeout(stop, 3000);
  }

  const address = new URL(location.href);
  const [path, cell] = ["path", "cell"].map((name) => address.searchParams.get(name));
  address.searchParams.delete("cell"); // or a reload would run the lesson again
  history.replaceState(history.state, "", address);

  const plugin = {
    id: "minimax-edu:browser-edition",
    autoStart: true,
    activate(app) {
      answerForNewKernels(app.serviceManager);
      addDownloadButton(app);
      restartOnInterrupt(app);
      obeyTheFirstChoiceOfTheme(app);
      app.restored.then(() => {
        if (innerWidth < NARROW_SCREEN) app.shell.collapseLeft();
        if (path && cell) return runUpTo(app, path, cell);
      });
    },
  };
  (window._JUPYTERLAB ??= {})["minimax-edu"] = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
})();
