/* global Drawing, GridView, NO_REPLAY, Player, Timeline, required, make */

const POLL_MS = 400;
const MEMCHECK_AFTER_MS = 600;

const choice = (/** @type {string} */ id) => required(`#${id}`, HTMLSelectElement);

/** Sends what is drawn to pathgrade, and shows what the code did with it. */
class Playground {
  constructor() {
    this.player = new Player(required("#player", HTMLElement));
    /** @type {Drawing | null} null while a graph is shown */
    this.drawing = Drawing.blank(21, 13);
    this.yaml = "";
    /** Rises with each change, so that an answer to an older question is dropped. */
    this.version = 0;
    this.memcheckTimer = 0;
    this.listen();
    this.listenToPointer();
  }

  listen() {
    const on = (/** @type {string} */ id, /** @type {() => void} */ act) =>
      required(`#${id}`, HTMLElement).addEventListener(id === "save" ? "click" : "change", act);
    const runDrawing = () => this.run();
    on("search", runDrawing);
    on("who", runDrawing);
    on("heuristic", runDrawing);
    on("moves", () => {
      choice("heuristic").value = choice("moves").value === "8" ? "octile" : "manhattan";
      this.run();
    });
    on("scenario", () => this.loadChosen());
    on("file", async () => {
      const input = required("#file", HTMLInputElement);
      const file = input.files?.[0];
      input.value = "";
      if (/\.(map|scen)$/i.test(file?.name ?? "")) {
        this.say("To load a Moving AI map, start with: pathgrade play --scenario FILE", true);
      } else if (file) {
        choice("scenario").selectedIndex = -1;
        await this.run(await file.text());
      }
    });
    on("save", () => {
      const href = URL.createObjectURL(new Blob([this.yaml], { type: "application/yaml" }));
      make("a", { href, download: "my-scenario.yaml" }).click();
      URL.revokeObjectURL(href);
    });
  }

  listenToPointer() {
    const { stages } = this.player;
    /** @type {GridView | null} */
    let touched = null;
    /** @param {(cell: number, drawing: Drawing) => void} change */
    const edit = (change) => (/** @type {PointerEvent} */ event) => {
      const { drawing } = this;
      if (touched && drawing) {
        change(touched.cellAt(event), drawing);
        const bare = new Timeline(drawing.board, NO_REPLAY);
        this.player.panes.forEach((pane) => pane.view.draw(bare));
      }
    };
    stages.addEventListener("pointerdown", (event) => {
      const view = this.player.panes.find((pane) => pane.view.element === event.target)?.view;
      if (view instanceof GridView && this.drawing && event.button === 0) {
        touched = view;
        this.version++;
        this.player.pause();
        stages.setPointerCapture(event.pointerId);
        edit((cell, drawing) => drawing.begin(cell, required("[name=brush]:checked", HTMLInputElement).value))(event);
      }
    });
    stages.addEventListener("pointermove", edit((cell, drawing) => drawing.dragTo(cell)));
    stages.addEventListener("lostpointercapture", () => {
      touched = null;
      this.run();
    });
  }

  async loadChosen() {
    const { value, selectedOptions } = choice("scenario");
    const size = selectedOptions[0].dataset.blank?.split(" ").map(Number);
    await this.run(size ? Drawing.blank(size[0], size[1]).toYaml()
      : await this.ask(`scenario?number=${value}`));
  }

  /**
   * @param {string} path
   * @param {RequestInit} request
   * @returns {Promise<string | undefined>} undefined after a failure, which is shown
   */
  async ask(path, request = {}) {
    const response = await fetch(path, request).catch(() => null);
    const text = await response?.text();
    if (!response?.ok) {
      this.say(text ?? "pathgrade play has stopped. Start it again, and reload this page.", true);
    }
    return response?.ok ? text : undefined;
  }

  /**
   * @param {string} message
   * @param {boolean} isProblem
   */
  say(message, isProblem = false) {
    required("#status", HTMLElement).textContent = message;
    required("#status", HTMLElement).className = isProblem ? "fault" : "";
  }

  /**
   * @param {string} yaml
   * @param {boolean} memcheck
   * @returns {Promise<PlayAnswer | null>} null after a failure, or if more has changed since
   */
  async submit(yaml, memcheck) {
    const version = ++this.version;
    const query = new URLSearchParams({ search: choice("search").value, who: choice("who").value });
    const text = await this.ask(`run?${query}${memcheck ? "&memcheck=yes" : ""}`,
      { method: "POST", body: yaml, headers: { "Content-Type": "application/yaml" } });
    if (text === undefined || version !== this.version) {
      return null;
    }
    /** @type {PlayAnswer} */
    const answer = JSON.parse(text);
    required("#report", HTMLElement).textContent = answer.report;
    return answer;
  }

  /** @param {string} [loaded] a scenario's text, in place of what is shown */
  async run(loaded) {
    clearTimeout(this.memcheckTimer);
    if (this.drawing && loaded === undefined) {
      this.drawing.board.moves = Number(choice("moves").value);
      this.drawing.board.heuristic = choice("heuristic").value;
    }
    this.say("Running…");
    const answer = await this.submit(loaded ?? this.drawing?.toYaml() ?? this.yaml, false);
    if (!answer) {
      return;
    }
    const { own, reference } = answer.pairs[0];
    const [search] = answer.searches;
    const [board] = answer.boards;
    this.yaml = answer.yaml;
    this.drawing = "cells" in board ? new Drawing(board) : null;
    required("#grid-tools", HTMLFieldSetElement).disabled = !this.drawing;
    if ("cells" in board) {
      choice("moves").value = `${board.moves}`;
      choice("heuristic").value = board.heuristic;
    }
    this.player.load(search, board, [["Your code", own], ["The reference", reference]]);
    if (own) {
      this.say("Checking memory…");
      const { version } = this;
      this.memcheckTimer = setTimeout(async () => {
        const judged = version === this.version && await this.submit(this.yaml, true);
        if (judged) {
          const verdict = judged.report ? "What to fix is below the picture" : "Nothing to fix here";
          this.say(`${verdict}. Save ${search.name}.c to run it again.`, judged.report !== "");
        }
      }, MEMCHECK_AFTER_MS);
    } else {
      this.say(choice("who").value === "own" ? `Your ${search.name}.c did not run, so this is the reference.` : "Judged.");
    }
  }

  async followSaves() {
    for (let seen = await this.ask("revision"); seen !== undefined;) {
      await new Promise((wake) => setTimeout(wake, POLL_MS));
      const now = await this.ask("revision");
      if (now !== undefined && now !== seen) {
        await this.run();
      }
      seen = now;
    }
  }
}

const playground = new Playground();
playground.followSaves();
playground.loadChosen();
