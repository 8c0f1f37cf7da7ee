/* global make, OPEN, CLOSED */
/* exported GridView */

/** @type {Record<string, number[]>} */
const GRID_COLOURS = {
  plain: [255, 255, 255], wall: [38, 45, 58], water: [196, 226, 226],
  open: [255, 221, 87], closed: [140, 184, 240], path: [11, 110, 56],
};
const INK = "#1d2430";
const GLYPHS_FROM_PIXELS = 14;

/** A grid on a canvas. Cells are painted as one pixel each and scaled up, so large maps stay quick. */
class GridView {
  /** @param {GridBoard} board */
  constructor(board) {
    const { width, height } = board;
    this.board = board;
    this.cell = Math.max(1, Math.min(96, Math.floor(1100 / Math.max(width, height))));
    this.element = make("canvas", { role: "img", "aria-label": `a grid of ${width} by ${height}` });
    this.element.width = width * this.cell;
    this.element.height = height * this.cell;
    this.element.style.maxWidth = `min(${Math.max(width * 56, 112)}px, var(--tallest) * ${width / height})`;
    this.small = make("canvas", { width: `${width}`, height: `${height}` });
    this.image = new ImageData(width, height);
    /** Indexed by state * 128 + the cell's character. */
    this.palette = new Uint32Array(3 * 128);
    for (const kind of "#.W23456789") {
      const ground = { "#": "wall", W: "water" }[kind] ?? "plain";
      const shade = 1 - 0.035 * (Number(kind) || 0);
      [ground, "open", "closed"].forEach((name, state) => {
        const bytes = Uint8Array.of(...GRID_COLOURS[name].map((part) => part * shade), 255);
        this.palette[state * 128 + kind.charCodeAt(0)] = new Uint32Array(bytes.buffer)[0];
      });
    }
  }

  /**
   * @param {MouseEvent} event
   * @returns {number} the nearest cell
   */
  cellAt(event) {
    const box = this.element.getBoundingClientRect();
    /** @type {(share: number, count: number) => number} */
    const index = (share, count) => Math.max(0, Math.min(count - 1, Math.floor(share * count)));
    const row = index((event.clientY - box.top) / box.height, this.board.height);
    return row * this.board.width + index((event.clientX - box.left) / box.width, this.board.width);
  }

  /**
   * @param {number} node
   * @returns {[number, number]}
   */
  centre(node) {
    const { width } = this.board;
    return [((node % width) + 0.5) * this.cell, (Math.floor(node / width) + 0.5) * this.cell];
  }

  /** @param {Timeline} timeline */
  draw(timeline) {
    const pen = /** @type {CanvasRenderingContext2D} */ (this.element.getContext("2d"));
    const { cells, start, goal } = this.board;
    const pixels = new Uint32Array(this.image.data.buffer);
    const { palette } = this;
    const { states } = timeline;
    for (let node = 0; node < cells.length; node++) {
      pixels[node] = palette[states[node] * 128 + cells.charCodeAt(node)];
    }
    this.small.getContext("2d")?.putImageData(this.image, 0, 0);
    pen.imageSmoothingEnabled = false;
    pen.drawImage(this.small, 0, 0, this.element.width, this.element.height);
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    if (this.cell >= GLYPHS_FROM_PIXELS) {
      this.drawGlyphs(pen, states);
    }
    this.drawPath(pen, timeline.path);
    this.drawBadge(pen, start, "S", "#fff", INK);
    this.drawBadge(pen, goal, start === goal ? "SG" : "G", INK, "#fff");
    this.drawBadge(pen, timeline.dueNode, "!", "#ffdd57", "#b3261e");
    this.drawBadge(pen, timeline.wrongNode, "✕", "#b3261e", "#fff");
    [start, goal, timeline.dueNode, timeline.wrongNode].forEach((node) => this.drawCoveredCost(pen, node));
    if (timeline.current >= 0) {
      const [x, y] = this.centre(timeline.current);
      const size = Math.max(this.cell, 14);
      pen.strokeStyle = INK;
      pen.lineWidth = Math.max(3, this.cell / 9);
      pen.strokeRect(x - size / 2, y - size / 2, size, size);
    }
  }

  /** @param {number} node the cell that the keys would paint */
  drawCursor(node) {
    const pen = /** @type {CanvasRenderingContext2D} */ (this.element.getContext("2d"));
    const [x, y] = this.centre(node);
    pen.strokeStyle = "#2457c5";
    pen.lineWidth = Math.max(3, this.cell / 7);
    pen.strokeRect(x - this.cell / 2, y - this.cell / 2, this.cell, this.cell);
  }

  /**
   * A ring for the frontier and a dot for the visited, so that colour is never the only sign.
   * @param {CanvasRenderingContext2D} pen
   * @param {Uint8Array} states
   */
  drawGlyphs(pen, states) {
    const { cell } = this;
    pen.font = `${cell * 0.34}px system-ui, sans-serif`;
    states.forEach((state, node) => {
      const [x, y] = this.centre(node);
      const kind = this.board.cells[node];
      pen.lineWidth = Math.max(1, cell / 40);
      pen.strokeStyle = "#1d243022";
      pen.strokeRect(x - cell / 2, y - cell / 2, cell, cell);
      pen.fillStyle = pen.strokeStyle = INK;
      pen.lineWidth = cell / 22;
      pen.beginPath();
      pen.arc(x, y, cell * (state === OPEN ? 0.17 : 0.06), 0, 2 * Math.PI);
      if (state === OPEN) {
        pen.stroke();
      } else if (state === CLOSED) {
        pen.fill();
      }
      if (kind !== "." && kind !== "#") {
        pen.fillText(kind === "W" ? "~" : kind, x + cell * 0.32, y - cell * 0.27);
      }
    });
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {number[]} path
   */
  drawPath(pen, path) {
    pen.lineCap = pen.lineJoin = "round";
    for (const isLegal of [true, false]) {
      pen.beginPath();
      path.slice(1).forEach((to, step) => {
        if (this.isMove(path[step], to) === isLegal) {
          pen.moveTo(...this.centre(path[step]));
          pen.lineTo(...this.centre(to));
        }
      });
      pen.lineWidth = Math.max(4, this.cell * (isLegal ? 0.28 : 0.14));
      pen.strokeStyle = isLegal ? `rgb(${GRID_COLOURS.path})` : "#b3261e";
      pen.setLineDash(isLegal ? [] : [pen.lineWidth, 2 * pen.lineWidth]);
      pen.stroke();
    }
    pen.setLineDash([]);
  }

  /**
   * @param {number} from
   * @param {number} to
   * @returns {boolean}
   */
  isMove(from, to) {
    const { width, cells, moves, heuristic } = this.board;
    const [across, down] = [(to % width) - (from % width), Math.floor(to / width) - Math.floor(from / width)];
    const isNear = Math.max(Math.abs(across), Math.abs(down)) === 1 && (moves === 8 || across * down === 0);
    const isGraphInCells = heuristic === "";
    return isGraphInCells || (isNear && [to, from + across, to - across].every((cell) => cells[cell] !== "#"));
  }

  /**
   * A badge covers its cell's cost, so that is written again on top.
   * @param {CanvasRenderingContext2D} pen
   * @param {number} node
   */
  drawCoveredCost(pen, node) {
    const cost = this.board.cells[node];
    if (this.cell >= GLYPHS_FROM_PIXELS && Number(cost) > 1) {
      const [x, y] = this.centre(node);
      const size = this.cell * 0.36;
      pen.fillStyle = "#d2d2d2";
      pen.fillRect(x + this.cell / 2 - size, y - this.cell / 2, size, size);
      pen.fillStyle = INK;
      pen.font = `bold ${size}px system-ui, sans-serif`;
      pen.fillText(cost, x + (this.cell - size) / 2, y - (this.cell - size) / 2);
    }
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {number} node
   * @param {string} text
   * @param {string} ground
   * @param {string} ink
   */
  drawBadge(pen, node, text, ground, ink) {
    if (node < 0) {
      return;
    }
    const [x, y] = this.centre(node);
    const radius = Math.max(this.cell * 0.4, 16);
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.fillStyle = ground;
    pen.fill();
    pen.lineWidth = radius / 10;
    pen.strokeStyle = INK;
    pen.stroke();
    pen.fillStyle = ink;
    pen.font = `bold ${radius * 1.2}px system-ui, sans-serif`;
    pen.fillText(text, x, y + radius * 0.06);
  }
}
