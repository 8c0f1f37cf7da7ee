/* global GraphView, GridView, Timeline, make, tidyNumber */
/* exported Pane, viewOf */

const FRONTIER_ROWS = 5;
const MOST_NODES_AS_GRAPH = 300;
const MOST_ARCS_AS_GRAPH = 3000;

/**
 * A graph too large to untangle is drawn as a block of cells, one for each node.
 * @param {Board} board
 * @param {boolean} showsEstimates
 * @returns {View}
 */
function viewOf(board, showsEstimates) {
  if ("cells" in board) {
    return new GridView(board);
  }
  const count = board.names.length;
  if (count <= MOST_NODES_AS_GRAPH && board.arcs.length <= MOST_ARCS_AS_GRAPH) {
    return new GraphView(board, showsEstimates);
  }
  const width = Math.ceil(Math.sqrt(count));
  const height = Math.ceil(count / width);
  const cells = ".".repeat(count).padEnd(width * height, "#");
  return new GridView({ ...board, width, height, cells, moves: 4, heuristic: "" });
}

/** One run: its picture, its counters and its frontier. */
class Pane {
  /**
   * @param {string} who
   * @param {Search} search
   * @param {Board} board
   * @param {Replay} replay
   * @param {boolean} isJudged whether it gets a verdict; alone, the reference's would mislead
   */
  constructor(who, search, board, replay, isJudged) {
    this.who = who;
    this.search = search;
    this.usesEstimates = search.key.h !== 0;
    this.timeline = new Timeline(board, replay);
    this.view = viewOf(board, this.usesEstimates);
    this.counters = make("dl", { class: "counters" });
    this.rows = make("tbody");
    const headings = ["frontier", search.gName, "h", "f"];
    const hasNoPath = board.goal < 0 || search.isTraversal;
    const orderPraise = hasNoPath || replay.remarks.length > 0 ? "✓ right visits" : "✓ right path and order";
    const praise = search.hasFreeOrder && !hasNoPath ? "✓ right path" : orderPraise;
    this.variables = make("pre", { class: "variables", tabindex: "0" });
    const verdict = replay.faults.length > 0 ? ["failed", "✕ wrong"] : ["passed", praise];
    this.element = make("section", { class: "pane" },
      make("h3", {}, who, " ", isJudged && (replay.returned || replay.faults.length > 0)
        ? make("span", { class: `badge ${verdict[0]}` }, verdict[1]) : ""),
      make("div", { class: "stage", tabindex: "0" }, this.view.element),
      make("p", { class: "whose" }, who),
      this.counters,
      search.hasFreeOrder ? "" : make("table", { class: "frontier" },
        make("thead", {}, make("tr", {}, ...headings.map((text) => make("th", {}, text)))), this.rows),
      this.variables,
      ...replay.faults.map((fault) => make("p", { class: "fault" }, fault)),
      ...replay.remarks.map((remark) => make("p", { class: "help" }, remark)),
      replay.output ? make("pre", { class: "output", tabindex: "0" }, `Your code printed:\n${replay.output}`) : "");
  }

  /** @returns {"begin" | "take" | "offer" | "end" | "stopped"} the line of the pseudocode, if any */
  get phase() {
    const { frame, finished, lastFrame, current, board, replay } = this.timeline;
    const ending = replay.returned ? "end" : "stopped";
    if (finished || frame === 0) {
      return finished ? ending : "begin";
    }
    if (frame === lastFrame - 1 && current === board.goal) {
      return ending;
    }
    return frame % 2 === 1 ? "take" : "offer";
  }

  /**
   * @param {number} node
   * @returns {string}
   */
  nameOf(node) {
    const { board } = this.timeline;
    return "cells" in board
      ? `(${node % board.width},${Math.floor(node / board.width)})` : board.names[node];
  }

  /**
   * @param {number} node
   * @returns {number} what the frontier's list is sorted by
   */
  keyOf(node) {
    const { timeline, search: { key } } = this;
    if (key.time !== 0) {
      const isLegal = timeline.visitCount !== timeline.replay.wrongStep + 1;
      return node === timeline.current && isLegal ? -Infinity : key.time * timeline.latestOffer[node];
    }
    return key.g * timeline.g(node) + (this.usesEstimates ? key.h * timeline.h(node) : 0);
  }

  /** @returns {string} */
  costText() {
    const { replay, finished, current } = this.timeline;
    if (!finished) {
      return tidyNumber(current < 0 ? 0 : this.timeline.g(current));
    }
    if (this.timeline.board.goal < 0 || this.search.isTraversal) {
      return "no goal";
    }
    if (this.search.gName === "edges" && replay.path.length > 0) {
      return `${replay.path.length - 1}`;
    }
    return replay.returned && replay.path.length === 0 ? "no path" : tidyNumber(replay.cost ?? NaN);
  }

  /** @returns {string} what a debugger would show at this visit, if the run was watched */
  variablesText() {
    const { replay: { moments = [] }, visitCount, finished } = this.timeline;
    const visits = moments.filter(({ kind }) => kind === "visit");
    const moment = finished ? moments.filter(({ variables }) => variables?.length).at(-1) : visits[visitCount - 1];
    if (!moment?.line || !moment.variables?.length) {
      return "";
    }
    const lines = (moment.lines ?? []).filter(([file]) => file === moment.file).map(([, line]) => line);
    return [`At ${moment.file}:${moment.line}${lines.length > 0 ? `, after lines ${lines.join(" ")}` : ""}`,
      ...moment.variables.map(({ name, value }) => `${name} = ${value}`)].join("\n");
  }

  /** @param {number} frame */
  show(frame) {
    const { timeline } = this;
    timeline.seek(frame);
    this.view.draw(timeline);
    const { size, first } = timeline.frontier((node) => this.keyOf(node), FRONTIER_ROWS);
    const [soFar, inAll] = this.search.gName === "edges" ? ["edges so far", "path edges"] : ["cost so far", "path cost"];
    const counters = [["visited", "visited", `${timeline.visitCount}`], ["frontier", "frontier", `${size}`],
      ["cost", timeline.finished ? inAll : soFar, this.costText()]]
      .filter(([id]) => id !== "frontier" || !this.search.hasFreeOrder);
    this.variables.textContent = this.variablesText();
    this.counters.replaceChildren(...counters.map(([id, name, value]) =>
      make("div", {}, make("dt", {}, name), make("dd", { "data-counter": id }, value))));
    const taken = this.phase === "take" ? timeline.current : -1;
    if (taken >= 0 && !first.includes(taken)) {
      first.splice(FRONTIER_ROWS - 1, 1, taken);
    }
    this.rows.replaceChildren(...Array.from({ length: FRONTIER_ROWS }, (_, row) =>
      this.frontierRow(first[row], taken)));
  }

  /**
   * @param {number | undefined} node
   * @param {number} taken
   * @returns {HTMLElement}
   */
  frontierRow(node, taken) {
    if (node === undefined) {
      return make("tr", {}, make("td", { colspan: "4" }, "\u00a0"));
    }
    const { timeline } = this;
    const [g, h] = [timeline.g(node), this.usesEstimates ? timeline.h(node) : NaN];
    const wrong = node === taken && timeline.visitCount === timeline.replay.wrongStep + 1;
    const mark = node === taken ? ` ← taken${wrong ? " wrongly" : ""}` : "";
    const style = node === taken ? "taken" : "";
    const f = this.search.key.g * g + this.search.key.h * h;
    return make("tr", { class: wrong ? "wrong" : style },
      ...[this.nameOf(node) + mark, ...[g, h, f].map(tidyNumber)].map((text) => make("td", {}, text)));
  }
}
