/* global Pane, make */
/* exported Player */

const SPEEDS = [0.25, 0.5, 1, 2, 4, 16];
const SECONDS_FOR_A_RUN = 15;
const LEAST_FRAMES_A_SECOND = 3;

/** Panes side by side, under one set of controls. */
class Player {
  /** @param {HTMLElement} home */
  constructor(home) {
    /** @type {Pane[]} */
    this.panes = [];
    this.position = 0;
    this.animation = 0;
    /** @type {(label: string, title: string, act: () => void) => HTMLButtonElement} */
    const button = (label, title, act) => {
      const made = make("button", { type: "button", title, "aria-label": title }, label);
      made.addEventListener("click", act);
      return made;
    };
    this.toggle = button("Play", "Play or pause (space)", () => this.playOrPause());
    this.toggle.className = "primary";
    this.toWrong = button("First illegal step", "First illegal step (W)", () => this.goToWrongStep());
    this.toWrong.className = "danger";
    this.scrubber = make("input", { type: "range", min: "0", "aria-label": "Step" });
    this.scrubber.addEventListener("input", () => this.goTo(this.scrubber.valueAsNumber));
    this.speed = make("select", { "aria-label": "Speed (+ and -)" },
      ...SPEEDS.map((speed) => make("option", {}, `${speed}×`)));
    this.speed.selectedIndex = SPEEDS.indexOf(1);
    this.status = make("output", { class: "step" });
    this.stages = make("div", { class: "panes" });
    this.code = make("ol", { class: "pseudocode" });
    const legend = [["open", "○", "frontier (open)"], ["closed", "•", "visited (closed)"],
      ["path", "━", "path"], ["wall", "", "wall"]];
    home.append(
      make("div", { class: "controls" },
        button("⇤", "To the start (Home)", () => this.goTo(0)),
        button("←", "Step back (left arrow)", () => this.goTo(this.frame - 1)),
        this.toggle,
        button("→", "Step forward (right arrow)", () => this.goTo(this.frame + 1)),
        button("⇥", "To the end (End)", () => this.goTo(Infinity)),
        this.speed, this.scrubber, this.status, this.toWrong),
      this.stages,
      make("div", { class: "key" }, this.code, make("ul", { class: "legend" },
        ...legend.map(([kind, glyph, text]) => make("li", {}, make("i", { class: kind }, glyph), text)))));
    document.addEventListener("keydown", (event) => this.onKey(event, home));
  }

  get frame() {
    return Math.floor(this.position);
  }

  get lastFrame() {
    return Math.max(0, ...this.panes.map((pane) => pane.timeline.lastFrame));
  }

  /**
   * @param {Search} search
   * @param {Board} board
   * @param {[who: string, replay: Replay | null][]} runs
   */
  load(search, board, runs) {
    this.panes = runs.flatMap(([who, replay]) => (replay ? [new Pane(who, search, board, replay)] : []));
    this.stages.replaceChildren(...this.panes.map((pane) => pane.element));
    this.code.replaceChildren(...search.pseudocode.map((line) =>
      make("li", { "data-phase": line.split(":")[0] }, line.slice(line.indexOf(":") + 1))));
    this.scrubber.max = `${this.lastFrame}`;
    this.toWrong.hidden = this.panes[0].timeline.replay.wrongStep < 0;
    this.goTo(Infinity);
  }

  /** @param {number} frame */
  goTo(frame) {
    this.pause();
    this.moveTo(frame);
  }

  goToWrongStep() {
    if (!this.toWrong.hidden) {
      this.goTo(2 * this.panes[0].timeline.replay.wrongStep + 1);
    }
  }

  /** @param {number} position */
  moveTo(position) {
    this.position = Math.max(0, Math.min(position, this.lastFrame));
    const steps = (this.lastFrame - 1) / 2;
    this.panes.forEach((pane) => pane.show(this.frame));
    this.scrubber.value = `${this.frame}`;
    this.status.value = `step ${Math.min(Math.ceil(this.frame / 2), steps)} of ${steps}`;
    this.scrubber.setAttribute("aria-valuetext", this.status.value);
    for (const line of this.code.children) {
      line.setAttribute("aria-current", `${line.getAttribute("data-phase") === this.panes[0].phase}`);
    }
  }

  pause() {
    cancelAnimationFrame(this.animation);
    this.animation = 0;
    this.toggle.textContent = "Play";
  }

  playOrPause() {
    if (this.animation !== 0) {
      this.pause();
      return;
    }
    this.moveTo(this.frame === this.lastFrame ? 0 : this.frame);
    this.toggle.textContent = "Pause";
    let before = performance.now();
    const tick = () => {
      const now = performance.now();
      const pace = Math.max(LEAST_FRAMES_A_SECOND, this.lastFrame / SECONDS_FOR_A_RUN);
      const position = this.position + (pace * SPEEDS[this.speed.selectedIndex] * (now - before)) / 1000;
      before = now;
      if (Math.floor(position) === this.frame) {
        this.position = position;
      } else {
        this.moveTo(position);
      }
      this.animation = requestAnimationFrame(tick);
      if (this.frame === this.lastFrame) {
        this.pause();
      }
    };
    this.animation = requestAnimationFrame(tick);
  }

  /** @param {number} change */
  changeSpeed(change) {
    this.speed.selectedIndex = Math.max(0, Math.min(this.speed.selectedIndex + change, SPEEDS.length - 1));
  }

  /**
   * Keys work while the player is in view, unless the focused control needs them itself.
   * @param {KeyboardEvent} event
   * @param {HTMLElement} home
   */
  onKey(event, home) {
    const { target, key } = event;
    const box = home.getBoundingClientRect();
    const isTaken = target instanceof HTMLSelectElement ||
      (target instanceof HTMLInputElement && target !== this.scrubber) ||
      (key === " " && target instanceof Element && target.matches("button, summary"));
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      " ": () => this.playOrPause(),
      ArrowLeft: () => this.goTo(this.frame - (event.shiftKey ? 20 : 1)),
      ArrowRight: () => this.goTo(this.frame + (event.shiftKey ? 20 : 1)),
      Home: () => this.goTo(0),
      End: () => this.goTo(Infinity),
      w: () => this.goToWrongStep(),
      "+": () => this.changeSpeed(1),
      "=": () => this.changeSpeed(1),
      "-": () => this.changeSpeed(-1),
    };
    const act = actions[key.length === 1 ? key.toLowerCase() : key];
    if (act && !isTaken && !event.ctrlKey && !event.metaKey && !event.altKey &&
        this.panes.length > 0 && box.top < innerHeight && box.bottom > 0) {
      event.preventDefault();
      act();
    }
  }
}
