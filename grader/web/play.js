/* global Drawing, Editor, NO_REPLAY, Player, required, make */

const POLL_MS = 400;
const MEMCHECK_AFTER_MS = 600;
const MOST_UNDONE = 100;
const STORED = "pathgrade play";
const NAMED = required("header", HTMLElement).dataset.named ?? "";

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
    /** @type {{yaml: string, answer: PlayAnswer} | null} the last map that ran, and its answer */
    this.shown = null;
    /** What pathgrade last refused, and why. */
    this.refusal = "";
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
    on("moves", () => this.takeDrawing());
    document.addEventListener("change", () => this.remember());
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

  /**
   * Each tab keeps its own. A new tab begins with what any tab kept last. Choices are kept by their
   * words: after a restart, the list of scenarios may be another.
   * @param {string} path of the server that this tab belongs to
   */
  remember(path = location.pathname) {
    /** @type {KeptPlay} */
    const kept = {
      yaml: this.drawing || !this.shown ? this.yaml : this.shown.yaml, path, earlierMaps: this.earlierMaps,
      labels: ["search", "who", "scenario"].map((id) => [id, choice(id).selectedOptions[0]?.text]),
      brush: this.editor.brush, speed: this.player.speed.selectedIndex,
    };
    for (const storage of ["sessionStorage", "localStorage"]) {
      for (const earlierMaps of [kept.earlierMaps, []]) {
        try {
          window[/** @type {"sessionStorage"} */ (storage)].setItem(STORED, JSON.stringify({ ...kept, earlierMaps }));
          break;
        } catch {
          // Huge maps do not fit, and a browser may forbid storing. Only a reload then loses them.
        }
      }
    }
  }

  resume() {
    const own = sessionStorage.getItem(STORED);
    /** @type {KeptPlay | null} */
    const kept = JSON.parse(own ?? localStorage.getItem(STORED) ?? "null");
    if (!kept?.yaml) {
      this.loadChosen();
      return;
    }

    this.earlierMaps = kept.earlierMaps ?? [];
    this.player.speed.selectedIndex = kept.speed ?? this.player.speed.selectedIndex;
    required(`[name=brush][value="${kept.brush ?? "#"}"]`, HTMLInputElement).checked = true;

    // A scenario that was named on the command line comes first, and Undo leads back from it. A
    // tab that rejoins by itself keeps its map.
    const isNamedAfresh = NAMED !== "" && (own === null || kept.path !== location.pathname);
    for (const [id, label] of kept.labels.filter(([name]) => name !== "scenario" || !isNamedAfresh)) {
      const index = [...choice(id).options].findIndex((option) => option.text === label);
      choice(id).selectedIndex = index >= 0 || id === "scenario" ? index : choice(id).selectedIndex;
    }
    this.yaml = kept.yaml;
    if (isNamedAfresh) {
      this.loadChosen();
    } else {
      this.load(Promise.resolve(kept.yaml));
    }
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
      this.refusal = text ?? "";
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
    this.player.title = `${search.name}: ${choice("scenario").selectedOptions[0]?.text ?? "your map"}`;
    this.player.load(search, board, own, reference, choice("who").value === "own" ? "Your code" : "");
    this.editor.showCursor();
  }

  /** A file that cannot be read leaves all as it was. A run that is refused leaves no verdict. */
  showRefusal() {
    if (!this.shown) {
      return;
    }
    const { yaml, answer } = this.shown;

    if (this.refusal.includes("on-screen:")) {
      this.earlierMaps = this.earlierMaps.at(-1) === yaml ? this.earlierMaps.slice(0, -1) : this.earlierMaps;
      required("#undo", HTMLButtonElement).disabled = this.earlierMaps.length === 0;
      this.yaml = yaml;
      this.show(answer);
      return;
    }

    const board = this.drawing?.board ?? (this.yaml === yaml ? answer.boards[0] : null);
    required("#report", HTMLElement).textContent = "";
    this.player.load(answer.searches[0], board ?? answer.boards[0], null, board && NO_REPLAY, "");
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
    this.refusal = "";
    const version = this.version + 1;
    const answer = await this.submit(false);
    if (!answer) {
      if (this.refusal !== "" && version === this.version) {
        this.showRefusal();
      }
      return;
    }

    const file = `${answer.searches[0].name}.c`;
    this.shown = { yaml: this.yaml, answer };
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
      this.remember(`/${token}/`);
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
