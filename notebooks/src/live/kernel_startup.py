"""Make the browser's kernel start sooner, and give it three things that other kernels have."""

import json
import signal
import sys
import time

import js
import pyodide_js
from IPython import get_ipython
from pyodide.code import run_js
from pyodide.ffi import jsnull
from pyodide_kernel.comm import Comm

get_ipython().Completer.use_jedi = False  # it is left out
sys.path.sort(key=lambda folder: folder == "")  # the learner's files are slow to search, so go last

# 1. Timers that interrupt busy code, which the course uses in place of threads. Each has the number
# of its signal. While Python runs, Pyodide keeps reading item 0 of its "interrupt buffer", and
# raises the signal that it finds there. This buffer looks at the clock.
timers = run_js("""({
  running: new Map(),
  get 0() {
    for (const [signal, timer] of this.running) {
      if (Date.now() < timer.due) continue;
      timer.due = timer.every ? Date.now() + timer.every : Infinity;
      return signal;
    }
    return 0;
  },
  set 0(_) {},
  set(signal, seconds, every) {
    const old = this.running.get(signal) ?? { due: Infinity, every: 0 };
    const left = old.due === Infinity ? 0 : Math.max(old.due - Date.now(), 1);
    const due = Date.now() + 1000 * seconds;
    if (seconds) this.running.set(signal, { due, every: 1000 * every });
    else this.running.delete(signal);
    return [left / 1000, old.every / 1000, this.running.size];
  },
})""")


def setitimer(which: int, seconds: float, interval: float = 0.0) -> tuple[float, float]:
    pyodide_js.setInterruptBuffer(None)
    left, every, running = timers.set(which, seconds, interval)
    pyodide_js.setInterruptBuffer(timers if running else None)
    return left, every


signal.setitimer = setitimer
signal.ITIMER_REAL, signal.ITIMER_VIRTUAL = signal.SIGALRM.value, signal.SIGVTALRM.value


# 2. A sleep that a timer can interrupt. Pyodide's own does not look at the buffer.
def sleep(seconds: float) -> None:
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        pass


time.sleep = sleep

# 3. Widgets' messages as JSON. Pyodide sends None as undefined, and receives null as jsnull.
publish, handle = Comm.publish_msg, Comm.handle_msg


def publish_json(comm: Comm, kind: str, data: object = None, **rest: object) -> None:
    publish(comm, kind, js.JSON.parse(json.dumps(data or {})), **rest)


def handle_json(comm: Comm, message: dict) -> None:
    content = message["content"]
    content["data"] = json.loads(json.dumps(content["data"], default={jsnull: None}.__getitem__))
    handle(comm, message)


Comm.publish_msg, Comm.handle_msg = publish_json, handle_json
