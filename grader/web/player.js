/* global Pane, make */
/* exported Player */

const SPEEDS = [0.25, 0.5, 1, 2, 4, 16];
const SECONDS_FOR_A_RUN = 15;
const LEAST_FRAMES_A_SECOND = 3;

const LEGEND = [
  ["open", "○", "frontier (open)"], ["closed", "•", "visited (closed)"], ["now", "", "being visited"],
  ["path", "━", "path"], ["wall", "", "wall"], ["terrain", "5", "terrain, and its cost"],
  ["illegal", "✕", "the first illegal visit"], ["due", "!", "could have come then"],
];
const INFERRED = "pathgrade cannot see inside the code's queue. The frontier is inferred: it is what the " +
  "textbook search would hold after the same visits.";

/** Panes side by side, under one set of controls. */
class Player {
  /** @param {HTMLElement} home */
  constructor(home) {
    /** @type {Pane[]} */
    this.panes = [];
    this.home = home;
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
    this.absence = make("p", { class: "fault" });
    this.inferred = make("p", { class: "quiet" });
    /** What is being replayed. Paper has no controls to tell that, or the step. */
    this.title = "";
    this.caption = make("p", { class: "printed" });
    home.append(
      make("div", { class: "controls" },
        button("⇤", "To the start (Home)", () => this.goTo(0)),
        button("←", "Step back (left arrow)", () => this.goTo(this.frame - 1)),
        this.toggle,
        button("→", "Step forward (right arrow)", () => this.goTo(this.frame + 1)),
        button("⇥", "To the end (End)", () => this.goTo(Infinity)),
        this.speed, this.scrubber, this.status, this.toWrong),
      this.caption,
      this.absence,
      this.stages,
      this.inferred,
      make("div", { class: "key" }, this.code, make("ul", { class: "legend" },
        ...LEGEND.map(([kind, glyph, text]) => make("li", {}, make("i", { class: kind }, glyph), text)))));
    Object.assign(home, { tabIndex: 0, role: "group", ariaLabel: "Replay player" });
    home.addEventListener("keydown", (event) => this.onKey(event));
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
   * @param {Replay | null} own
   * @param {Replay | null} reference
   * @param {string} author whose the first run is; "" if only the reference was asked for
   */
  load(search, board, own, reference, author) {
    const isAbsent = author !== "" && !own;
    this.absence.textContent = isAbsent ? `${author} did not run, so only the reference is shown.` : "";
    this.panes = [
      ...own ? [new Pane(author, search, board, own, true)] : [],
      ...reference ? [new Pane("The reference", search, board, reference, !isAbsent)] : [],
    ];
    const hadFocus = this.stages.contains(document.activeElement);
    this.stages.replaceChildren(...this.panes.map((pane) => pane.element));
    if (hadFocus) {
      (this.stages.tabIndex === 0 ? this.stages : this.home).focus({ preventScroll: true });
    }
    this.inferred.textContent = search.hasFreeOrder ? "This search may visit in any order, so no frontier is shown." : INFERRED;
    this.code.replaceChildren(...search.pseudocode.map((line) =>
      make("li", { "data-phase": line.split(":")[0] }, line.slice(line.indexOf(":") + 1))));
    this.scrubber.max = `${this.lastFrame}`;
    this.toWrong.disabled = (own?.wrongStep ?? -1) < 0;
    this.goTo(Infinity);
  }

  /** @param {number} frame */
  goTo(frame) {
    this.pause();
    this.moveTo(frame);
  }

  goToWrongStep() {
    if (!this.toWrong.disabled) {
      this.goTo(2 * this.panes[0].timeline.replay.wrongStep + 1);
      this.stages.querySelector(".stage")?.scrollIntoView({ block: "nearest" });
    }
  }

  /** @param {number} position */
  moveTo(position) {
    this.position = Math.max(0, Math.min(position, this.lastFrame));
    const steps = (this.lastFrame - 1) / 2;
    this.panes.forEach((pane) => pane.show(this.frame));
    this.scrubber.value = `${this.frame}`;
    this.status.value = `step ${Math.min(Math.ceil(this.frame / 2), steps)} of ${steps}`;
    this.caption.textContent = `${this.title}, ${this.status.value}`;
    this.scrubber.setAttribute("aria-valuetext", this.status.value);
    for (const line of this.code.children) {
      const here = this.panes.filter((pane) => pane.phase === line.getAttribute("data-phase"));
      line.setAttribute("aria-current", `${here.length > 0}`);
      line.setAttribute("data-who", here.length < this.panes.length ? here[0]?.who ?? "" : "");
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
   * Keys work while the focus is in the player, unless the focused control needs them itself.
   * @param {KeyboardEvent} event
   */
  onKey(event) {
    const { target, key } = event;
    const isTaken = target instanceof HTMLSelectElement ||
      event.defaultPrevented ||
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
    if (act && !isTaken && !event.ctrlKey && !event.metaKey && !event.altKey && this.panes.length > 0) {
      event.preventDefault();
      act();
    }
  }
}
