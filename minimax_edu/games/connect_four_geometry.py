"""Connect Four's geometry, with a set of cells kept as the bits of one integer.

Each column takes `rows + 1` bits, from the bottom up. The spare bit on top stays empty, so that a
shift never carries a line from one column into the next.

Python is almost as fast with a long integer as with a short one. So, to try every move at once,
copies of the board are laid side by side in one integer. Each copy is called a lane, and has a
stone played in a different column.
"""

from functools import cache


class Geometry:
    def __init__(self, columns: int, rows: int) -> None:
        self.rows, self.cells = rows, columns * rows
        height = rows + 1
        self.bottom = sum(1 << column * height for column in range(columns))
        self.board = self.bottom * (2**rows - 1)
        self.column = {number + 1: (2**rows - 1) << number * height for number in range(columns)}
        self.grid = [[self.cell(at, row) for at in self.column] for row in range(rows, 0, -1)]
        self.centre_first = sorted(self.column, key=lambda number: abs(2 * number - columns - 1))
        # The top row, the third from the top, and so on.
        self.upper_of_pairs = sum(self.bottom << row for row in range(rows - 1, -1, -2))
        self._sideways = [(step, 2 * step, 3 * step) for step in (height, rows, rows + 2)]
        self._steps = (height, 1, rows + 2, rows)
        lines = (
            [1 << start + step * at for at in range(4)]
            for step in self._steps
            for start in range(columns * height)
        )
        self.lines = [line for line in lines if sum(line) & self.board == sum(line)]
        self.line_masks = [sum(line) for line in self.lines]
        lane_width = columns * height + 3 * (rows + 2)
        self.lane = {number: at * lane_width for at, number in enumerate(self.centre_first)}
        self._every_lane = sum(1 << start for start in self.lane.values())
        self._own_columns = sum(self.column[number] << start for number, start in self.lane.items())
        self._boards = self.board * self._every_lane
        self._bottoms = self.bottom * self._every_lane
        self._lane_ends = self._every_lane << columns * height

    def cell(self, column: int, row: int) -> int:
        """The bit of one cell. Columns count from 1 at the left, and rows from 1 at the bottom."""
        return 1 << (column - 1) * (self.rows + 1) + row - 1

    def completions(self, stones: int) -> int:
        """The cells that would make four with these stones. Some may be full or off the board."""
        cells = (stones << 1) & (stones << 2) & (stones << 3)
        for one, two, three in self._sideways:
            before, after = stones << one, stones >> one
            cells |= before & (stones << two) & (after | stones << three)
            cells |= after & (stones >> two) & (before | stones >> three)
        return cells

    def has_four(self, stones: int) -> bool:
        for step in self._steps:
            pairs = stones & stones >> step
            if pairs & pairs >> 2 * step:
                return True
        return False

    def threats_after_each(self, stones: int, filled: int, cells: int) -> int:
        """In each column's lane, the empty cells that would win once its cell has been played."""
        played = cells * self._every_lane & self._own_columns
        empty: int = self._boards ^ filled * self._every_lane ^ played
        return self.completions(stones * self._every_lane | played) & empty

    def can_fork(self, stones: int, filled: int, cells: int) -> bool:
        """Whether playing one of these cells wins on the move after, whatever the reply."""
        threats = self.threats_after_each(stones, filled, cells)
        played = cells * self._every_lane & self._own_columns
        playable = (filled * self._every_lane | played) + self._bottoms & self._boards
        urgent, poisoned = playable & threats, threats >> 1  # poisoned: just below a threat
        # Each lane gets a marker bit at its end. Subtracting 1 then clears the lane's lowest set
        # bit, so the marker survives only if the lane has some other bit set.
        ends, ones = self._lane_ends, self._every_lane
        if urgent & (poisoned | (urgent | ends) - ones):
            return True
        has_a_reply = (playable & ~poisoned | ends) - ones
        return bool((played | ends) - ones & ends & ~has_a_reply)


geometry = cache(Geometry)
