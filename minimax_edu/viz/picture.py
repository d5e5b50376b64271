"""A finished figure with its alt text. matplotlib is imported only when a figure is drawn."""

import os
import sys
from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jinja2 import Template

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from matplotlib.font_manager import FontProperties

STATIC = Path(__file__).parents[1] / "widgets" / "static"
PIXELS_PER_INCH = 100
INK, FAINT = "#1f2328", "#757c85"
BLUE, ORANGE, GREEN, RED, PURPLE = "#0b66b2", "#b85c00", "#0a7d4f", "#c62828", "#7b4fb3"
COLOURS = [BLUE, ORANGE, GREEN, PURPLE, RED]

# A failure is caught in JavaScript, because once it reaches Python the kernel reports it.
LOAD_QUIETLY = """pyodide => pyodide
    .loadPackage("matplotlib", { messageCallback() {}, errorCallback() {} })
    .catch(() => {})"""

MimeBundle = tuple[dict[str, Any], dict[str, Any]]


@cache
def static_text(*names: str) -> str:
    """The files joined into one, since anywidget takes a single module and we run no bundler."""
    return "\n".join((STATIC / name).read_text(encoding="utf-8") for name in names)


PAGE: Template = Template(static_text("picture.html"), autoescape=True)


def has_matplotlib() -> bool:
    try:
        import matplotlib.figure  # noqa: F401
    except ImportError:
        return False
    return True


def load_matplotlib() -> bool:
    """In the browser edition, download it now. Returns whether it can be used."""
    if sys.platform == "emscripten" and not has_matplotlib():
        import pyodide_js
        from pyodide.code import run_js
        from pyodide.ffi import can_run_sync, run_sync

        loading = run_js(LOAD_QUIETLY)(pyodide_js)
        if can_run_sync():  # a browser that cannot wait has it for the next chart
            run_sync(loading)
    return has_matplotlib()


def require_matplotlib() -> None:
    if not load_matplotlib():
        raise ValueError(
            "Making a figure needs matplotlib, which could not be loaded. If Python runs in your "
            "browser, download the notebook and run it on your own computer."
        )


@dataclass(repr=False)
class Picture:
    """Shows itself in a notebook. `figure` is an ordinary matplotlib figure."""

    figure: "Figure"
    alt: str

    def save(self, path: str | Path) -> None:
        """Write a new PNG, SVG or PDF file, according to the ending of its name."""
        path, content = Path(path), BytesIO()
        if path.suffix.lower() not in (".png", ".svg", ".pdf"):
            raise ValueError(f"End the name with .png, .svg or .pdf; {path.name!r} does not.")
        self._drawn().savefig(content, format=path.suffix[1:].lower(), dpi=200)
        write_new(new_path(path), content.getvalue())

    def png(self) -> bytes:
        png = BytesIO()
        self._drawn().savefig(
            png, format="png", dpi=1.5 * PIXELS_PER_INCH, metadata={"Software": None}
        )
        return png.getvalue()

    def still(self) -> MimeBundle:
        if not has_matplotlib():
            return {"text/plain": self.alt}, {}
        width = round(self._drawn().get_figwidth() * PIXELS_PER_INCH)
        data = {"image/png": b64encode(self.png()).decode(), "text/plain": self.alt}
        return data, {"image/png": {"alt": self.alt, "width": width}}

    def bundle(self, **page: Any) -> MimeBundle:
        """The still, and HTML that `static/picture.html` makes of it and of `page`."""
        data, metadata = self.still()
        image = metadata.get("image/png", {})
        data["text/html"] = PAGE.render(
            alt=self.alt, png=data.get("image/png"), width=image.get("width"), **page
        )
        return data, metadata

    def _drawn(self) -> "Figure":
        return self.figure

    def _repr_mimebundle_(self, **_: object) -> MimeBundle:
        return self.bundle(inverts=True)

    def __repr__(self) -> str:
        return self.alt


class Drawing(Picture):
    """A picture that a notebook can show without matplotlib, from the data that `page` returns."""

    def __init__(
        self, draw: Callable[[], "Figure"], alt: str, page: Callable[[], dict[str, Any]]
    ) -> None:
        self._draw, self.alt, self._page = cache(draw), alt, page

    def __getattr__(self, name: str) -> "Figure":
        if name != "figure":
            raise AttributeError(f"A Picture has no {name!r}. Its matplotlib figure is .figure.")
        self.figure = self._drawn()
        return self.figure

    def _drawn(self) -> "Figure":
        if "figure" in vars(self):
            return self.figure
        require_matplotlib()
        return self._draw()

    def _repr_mimebundle_(self, **_: object) -> MimeBundle:
        # Whoever has asked for the figure may have changed it, so then the figure is shown.
        return self.bundle() if "figure" in vars(self) else self.bundle(**self._page())


def new_path(name: str | Path) -> Path:
    """Refuse a name that cannot be saved under, before the work of drawing."""
    path = Path(name)
    if os.path.lexists(path):
        raise ValueError(f"{path} exists already. Delete it or choose another name.")
    if not os.path.isdir(path.parent):
        raise ValueError(f"Cannot write {path}: there is no folder {path.parent}.")
    return path


def write_new(path: Path, content: bytes) -> None:
    """Write the whole file or none of it, and never over another."""
    try:
        file = path.open("xb")
        try:
            with file:
                file.write(content)
        except BaseException:
            path.unlink()
            raise
    except OSError as error:
        raise ValueError(f"Cannot write {path}: {error.strerror}.") from None


def printable(text: str, font: "FontProperties | None" = None) -> str:
    """A letter that the font lacks becomes a box here, since matplotlib would warn of it."""
    if text.isascii():
        return text
    from matplotlib.font_manager import FontProperties, findfont, get_font

    families = (font or FontProperties()).get_family()
    fonts = [get_font(findfont(FontProperties(family=[family]))) for family in families]
    missing = {c for c in text if not any(each.get_char_index(ord(c)) for each in fonts)}
    return "".join("□" if c in missing - {"\n"} else c for c in text)


def blank_figure(width: float, height: float) -> "Figure":
    """The size is in pixels. The figure is made without pyplot, so any thread may draw it."""
    from matplotlib.figure import Figure

    return Figure(figsize=(width / PIXELS_PER_INCH, height / PIXELS_PER_INCH), facecolor="white")
