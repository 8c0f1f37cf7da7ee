/* global Drawing, Editor, Player, required, make */

const POLL_MS = 400;
const MEMCHECK_AFTER_MS = 600;
const MOST_UNDONE = 100;
const STORED = "pathgrade play";

const choice = (/** @type {string} */ id) => required(`#${id}`, HTMLSelectElement);

/** Sends the map to pathgrade, and shows what the code did with it. */
class Playground {
  constructor() {
    this.player = new Player(required("#player", HTMLElement));
    this.editor = new Editor(this.player, this);

    /** The map as a scenario file. This, and never an answer to an older one, is what counts. */
    this.yaml = "";
    /** @type {Drawing | null} null while a graph is shown, or a new map is on its way */
    this.drawing = null;
    /** @type {string[]} */
    this.earlierMaps = [];
    /** Rises with each change, so that an answer to an older question is dropped. */
    this.version = 0;
    /** While the hand or the network is making the map, a run waits for it. */
    this.isBusy = false;
    this.loads = 0;
    this.memcheckTimer = 0;
    this.listen();
  }

  listen() {
    /** @type {(id: string, act: () => void) => void} */
    const on = (id, act) => {
      const control = required(`#${id}`, HTMLElement);
      control.addEventListener(control instanceof HTMLButtonElement ? "click" : "change", act);
    };

    on("search", () => this.run());
    on("who", () => this.run());
    on("heuristic", () => this.takeDrawing());
    on("moves", () => {
      choice("heuristic").value = choice("moves").value === "8" ? "octile" : "manhattan";
      this.takeDrawing();
    });
    on("scenario", () => this.loadChosen());
    on("file", () => this.openFile());
    on("undo", () => this.undo());
    on("clear", () => {
      const board = this.drawing?.board;
      Object.assign(board ?? {}, { cells: ".".repeat(board?.cells.length ?? 0) });
      this.takeDrawing();
    });
    on("save", () => {
      const href = URL.createObjectURL(new Blob([this.yaml], { type: "application/yaml" }));
      make("a", { href, download: "my-scenario.yaml" }).click();
      URL.revokeObjectURL(href);
    });
    addEventListener("keydown", (event) => (event.ctrlKey || event.metaKey) && event.key === "z" && this.undo());
  }

  beginStroke() {
    this.version++;
    this.isBusy = true;
    this.player.pause();
  }

  endStroke() {
    this.isBusy = false;
    this.takeDrawing();
  }

  takeDrawing() {
    if (this.drawing) {
      Object.assign(this.drawing.board, { moves: Number(choice("moves").value), heuristic: choice("heuristic").value });
      this.setMap(this.drawing.toYaml());
      this.run();
    }
  }

  /** @param {string} yaml */
  setMap(yaml) {
    if (this.yaml !== "" && yaml !== this.yaml) {
      this.earlierMaps = [...this.earlierMaps, this.yaml].slice(-MOST_UNDONE);
    }
    this.yaml = yaml;
  }

  undo() {
    if (this.earlierMaps.length > 0 && !this.isBusy) {
      this.yaml = this.earlierMaps.pop() ?? "";
      this.drawing = null;
      this.run();
    }
  }

  /** @param {Promise<string | undefined>} coming a scenario's text; undefined if it could not be had */
  async load(coming) {
    const load = ++this.loads;
    this.version++;
    this.isBusy = true;
    this.drawing = null;

    const yaml = await coming;
    if (load === this.loads) {
      this.isBusy = false;
      this.setMap(yaml ?? this.yaml);
      await this.run();
    }
  }

  loadChosen() {
    const { value, selectedOptions } = choice("scenario");
    const size = selectedOptions[0].dataset.blank?.split(" ").map(Number);
    this.load(size ? Promise.resolve(Drawing.blank(size[0], size[1]).toYaml()) : this.ask(`scenario?number=${value}`));
  }

  openFile() {
    const input = required("#file", HTMLInputElement);
    const file = input.files?.[0];
    if (/\.(map|scen)$/i.test(file?.name ?? "")) {
      this.say("To load a Moving AI map, start with: pathgrade play --scenario FILE", true);
    } else if (file) {
      choice("scenario").selectedIndex = -1;
      this.load(file.text());
    }
    input.value = "";
  }

  /** Choices are kept by their words: after a restart, the list of scenarios may be another. */
  remember() {
    const labels = ["search", "who", "scenario"].map((id) => [id, choice(id).selectedOptions[0]?.text]);
    try {
      localStorage.setItem(STORED, JSON.stringify({ yaml: this.yaml, labels }));
    } catch {
      // A huge map does not fit, and a browser may forbid storing. Only a reload then loses it.
    }
  }

  resume() {
    /** @type {{yaml: string, labels: [string, string][]} | null} */
    const stored = JSON.parse(localStorage.getItem(STORED) ?? "null");
    if (!stored) {
      this.loadChosen();
      return;
    }

    for (const [id, label] of stored.labels) {
      const index = [...choice(id).options].findIndex((option) => option.text === label);
      choice(id).selectedIndex = index >= 0 || id === "scenario" ? index : choice(id).selectedIndex;
    }
    this.load(Promise.resolve(stored.yaml));
  }

  /**
   * @param {string} path
   * @param {RequestInit} request
   * @returns {Promise<string | undefined>} undefined after a failure, which is shown
   */
  async ask(path, request = {}) {
    const response = await fetch(path, request).catch(() => null);
    const text = await response?.text().catch(() => undefined);
    const instance = response?.status === 403 ? /^Instance: (\w+)$/m.exec(text ?? "") : null;
    if (instance) {
      await this.rejoin(instance[1]);
    } else if (!response?.ok) {
      this.say(text ?? `pathgrade play has stopped. Start it again with --port ${location.port}.`, true);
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
   * @param {boolean} memcheck
   * @returns {Promise<PlayAnswer | null>} null after a failure, or if more has changed since
   */
  async submit(memcheck) {
    const version = ++this.version;
    const query = new URLSearchParams({ search: choice("search").value, who: choice("who").value });
    const text = await this.ask(`run?${query}${memcheck ? "&memcheck=yes" : ""}`,
      { method: "POST", body: this.yaml, headers: { "Content-Type": "application/yaml" } });
    if (text === undefined || version !== this.version) {
      return null;
    }

    /** @type {PlayAnswer} */
    const answer = JSON.parse(text);
    required("#report", HTMLElement).textContent = answer.report;
    return answer;
  }

  /** @param {PlayAnswer} answer */
  show({ pairs: [{ own, reference, about }], searches: [search], boards: [board] }) {
    this.drawing = "cells" in board ? new Drawing(board) : null;
    required("#grid-tools", HTMLFieldSetElement).disabled = !this.drawing;
    if ("cells" in board) {
      choice("moves").value = `${board.moves}`;
      choice("heuristic").value = board.heuristic;
    }

    required("#about", HTMLElement).textContent = about;
    this.player.load(search, board, own, reference, choice("who").value === "own" ? "Your code" : "");
    this.editor.showCursor();
  }

  /** @param {string} file */
  checkMemorySoon(file) {
    const { version } = this;
    this.say("Checking memory…");
    this.memcheckTimer = setTimeout(async () => {
      const judged = version === this.version && await this.submit(true);
      if (judged) {
        const verdict = judged.report.includes("FAIL") ? "What to fix is below the picture" : "Nothing to fix here";
        this.say(`${verdict}. Save ${file} to run it again.`, judged.report.includes("FAIL"));
      }
    }, MEMCHECK_AFTER_MS);
  }

  async run() {
    clearTimeout(this.memcheckTimer);
    required("#undo", HTMLButtonElement).disabled = this.earlierMaps.length === 0;
    if (this.isBusy) {
      return;
    }

    // A drawing is sound. Any other map is kept only once pathgrade has read it.
    if (this.drawing) {
      this.remember();
    }
    this.say("Running…");
    const answer = await this.submit(false);
    if (!answer) {
      return;
    }

    const file = `${answer.searches[0].name}.c`;
    this.remember();
    this.show(answer);
    if (answer.pairs[0].own) {
      this.checkMemorySoon(file);
    } else {
      this.say(answer.refusal ? `Your ${file} did not run: ${answer.refusal}` : "Judged.", answer.refusal !== "");
    }
  }

  /**
   * A new process has a new token, and may offer other scenarios, so its page is loaded. The map is kept.
   * @param {string} instance
   */
  async rejoin(instance) {
    const encoder = new TextEncoder();
    const secret = encoder.encode(required("header", HTMLElement).dataset.key);
    const key = await crypto.subtle.importKey("raw", secret, { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
    const digest = new Uint8Array(await crypto.subtle.sign("HMAC", key, encoder.encode(instance)));
    const token = [...digest.slice(0, 16)].map((byte) => byte.toString(16).padStart(2, "0")).join("");

    if ((await fetch(`/${token}/revision`).catch(() => null))?.ok) {
      location.replace(`/${token}/`);
    } else {
      this.say("pathgrade play was started again. Open the address that it printed.", true);
    }
  }

  async followSaves() {
    let seen = await this.ask("revision");
    for (;;) {
      await new Promise((wake) => setTimeout(wake, POLL_MS));
      const now = await this.ask("revision") ?? seen;
      if (now !== seen) {
        await this.run();
      }
      seen = now;
    }
  }
}

const playground = new Playground();
playground.followSaves();
playground.resume();
