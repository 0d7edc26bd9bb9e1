"""Standard output, on which text stays text and no line ends in spaces."""

from rich import box
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from polgate.plaintext import plain


class Screen:
    def __init__(self, console: Console | None = None, log_width: int = 120) -> None:
        """`log_width` is the least width where the output is no terminal."""
        self._console = console or Console()
        if console is None and not self._console.is_terminal:
            self._console.width = max(self._console.width, log_width)

    def text(self, text: str, style: str = "") -> Text:
        """A `Text` is never read for markup or emoji codes."""
        encoding = self._console.encoding
        shown = plain(text).encode(encoding, "replace").decode(encoding)
        return Text(shown, style, overflow="fold")

    def table(self, *headings: str, tight: bool = False) -> Table:
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=tight)
        for heading in headings:
            table.add_column(self.text(heading), overflow="fold")
        return table

    def print(self, *parts: RenderableType) -> None:
        """Each part is followed by an empty line."""
        for part in parts:
            lines = []
            for segments in self._console.render_lines(part, pad=False):
                line = Text.assemble(*((each.text, each.style or "") for each in segments))
                line.rstrip()
                lines.append(line)
            self._console.print(Text("\n").join(lines), end="\n\n", soft_wrap=True)
