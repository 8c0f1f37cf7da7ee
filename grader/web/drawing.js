/* exported Drawing */

/** The grid being drawn in `pathgrade play`. */
class Drawing {
  /** @param {GridBoard} board */
  constructor(board) {
    this.board = board;
    /** What the current stroke does: move "start" or "goal", or paint a cell's character. */
    this.stroke = "";
    this.last = 0;
  }

  /**
   * @param {number} width
   * @param {number} height
   * @returns {Drawing}
   */
  static blank(width, height) {
    const row = Math.floor(height / 2) * width;
    const margin = Math.floor(width / 8);
    return new Drawing({
      width, height, cells: ".".repeat(width * height), moves: 4, heuristic: "manhattan",
      start: row + margin, goal: row + width - 1 - margin,
    });
  }

  /**
   * A stroke that begins on what it would paint rubs that out.
   * @param {number} cell
   * @param {string} brush a cell's character, "start" or "goal"
   */
  begin(cell, brush) {
    const { start, goal, cells } = this.board;
    if (brush.length === 1 && (cell === start || cell === goal)) {
      this.stroke = cell === goal ? "goal" : "start";
    } else {
      this.stroke = cells[cell] === brush ? "." : brush;
    }
    this.last = cell;
    this.dragTo(cell);
  }

  /**
   * A quick pointer skips cells, so the whole line from the last one is covered.
   * @param {number} cell
   */
  dragTo(cell) {
    const { width } = this.board;
    const [x, y] = [this.last % width, Math.floor(this.last / width)];
    const [across, down] = [(cell % width) - x, Math.floor(cell / width) - y];
    const steps = Math.max(Math.abs(across), Math.abs(down), 1);
    for (let step = 1; step <= steps; step++) {
      this.touch(Math.round(y + (down * step) / steps) * width + Math.round(x + (across * step) / steps));
    }
    this.last = cell;
  }

  /** @param {number} cell */
  touch(cell) {
    const { board, stroke } = this;
    if (stroke === "start" || stroke === "goal") {
      board[stroke] = board.cells[cell] === "#" ? board[stroke] : cell;
    } else if (cell !== board.start && cell !== board.goal) {
      board.cells = board.cells.slice(0, cell) + stroke + board.cells.slice(cell + 1);
    }
  }

  /** @returns {string} */
  toYaml() {
    const { width, height, cells, start, goal, moves, heuristic } = this.board;
    const rows = Array.from({ length: height }, (_, y) => `  ${cells.slice(y * width, (y + 1) * width)}\n`);
    const place = (/** @type {number} */ cell) => `[${cell % width}, ${Math.floor(cell / width)}]`;
    return `grid: |\n${rows.join("")}start: ${place(start)}\ngoal: ${place(goal)}\n` +
      `moves: ${moves}\nheuristic: ${heuristic}\n`;
  }
}
