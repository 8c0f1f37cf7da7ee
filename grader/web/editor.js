/* global GridView, NO_REPLAY, Timeline, required */
/* exported Editor */

/** Turns the pointer and the keys into strokes on the playground's grid. */
class Editor {
  /**
   * @param {Player} player
   * @param {{drawing: Drawing | null, beginStroke: () => void, endStroke: () => void}} owner
   */
  constructor(player, owner) {
    this.player = player;
    this.owner = owner;
    /** @type {{view: GridView, pointer: number, before: GridBoard} | null} */
    this.stroke = null;
    /** The cell that the keys paint, or -1 while they are not in use. */
    this.cursor = -1;

    const { stages } = player;
    Object.assign(stages, {
      tabIndex: 0, role: "application",
      ariaLabel: "The map. Arrow keys move, Space paints, and S and G place the start and the goal.",
    });
    stages.addEventListener("pointerdown", (event) => this.onPointerDown(event));
    stages.addEventListener("pointermove", (event) => this.onPointerMove(event));
    stages.addEventListener("pointercancel", () => this.endStroke(false));
    stages.addEventListener("pointerup", () => this.endStroke(true));
    stages.addEventListener("lostpointercapture", () => this.endStroke(true));
    stages.addEventListener("keydown", (event) => this.onKey(event));
  }

  get brush() {
    return required("[name=brush]:checked", HTMLInputElement).value;
  }

  /** Shows the map alone, until the run on it is known. */
  showBareMap() {
    const { drawing } = this.owner;
    if (drawing) {
      const bare = new Timeline(drawing.board, NO_REPLAY);
      this.player.panes.forEach((pane) => pane.view.draw(bare));
    }
  }

  showCursor() {
    const view = this.player.panes[0]?.view;
    if (view instanceof GridView && this.cursor >= 0 && this.cursor < view.board.cells.length) {
      view.drawCursor(this.cursor);
    }
  }

  /** @param {PointerEvent} event */
  onPointerDown(event) {
    const { drawing } = this.owner;
    const view = this.player.panes.find((pane) => pane.view.element === event.target)?.view;

    // A second finger means a pinch, so what the first one painted is taken back.
    if (this.stroke) {
      this.endStroke(false);
    } else if (view instanceof GridView && drawing && event.button === 0 && event.isPrimary) {
      this.stroke = { view, pointer: event.pointerId, before: { ...drawing.board } };
      this.cursor = -1;
      this.owner.beginStroke();
      this.player.stages.setPointerCapture(event.pointerId);
      drawing.begin(view.cellAt(event), this.brush);
      this.showBareMap();
    }
  }

  /** @param {PointerEvent} event */
  onPointerMove(event) {
    if (this.stroke?.pointer === event.pointerId) {
      this.owner.drawing?.dragTo(this.stroke.view.cellAt(event));
      this.showBareMap();
    }
  }

  /** @param {boolean} isKept */
  endStroke(isKept) {
    const { stroke, owner } = this;
    if (!stroke || !owner.drawing) {
      return;
    }

    Object.assign(owner.drawing.board, isKept ? {} : stroke.before);
    this.stroke = null;
    this.showBareMap();
    owner.endStroke();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const { drawing } = this.owner;
    const key = event.key.toLowerCase();
    const step = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] }[key];
    const paints = [" ", "enter", "s", "g"].includes(key);
    if (!drawing || (!step && !paints) || this.stroke || event.ctrlKey || event.metaKey || event.altKey) {
      return;
    }

    event.preventDefault();
    const { width, height, start, cells } = drawing.board;
    const from = this.cursor >= 0 && this.cursor < cells.length ? this.cursor : start;
    const x = Math.max(0, Math.min(width - 1, (from % width) + (step?.[0] ?? 0)));
    const y = Math.max(0, Math.min(height - 1, Math.floor(from / width) + (step?.[1] ?? 0)));
    this.cursor = y * width + x;

    if (paints) {
      this.owner.beginStroke();
      drawing.begin(this.cursor, { s: "start", g: "goal" }[key] ?? this.brush);
      this.showBareMap();
      this.owner.endStroke();
    } else {
      this.player.goTo(this.player.frame);
    }
    this.showCursor();
  }
}
