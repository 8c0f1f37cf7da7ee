/* global GraphView, GridView, Timeline, make, tidyNumber */
/* exported Pane, pseudocode */

const FRONTIER_ROWS = 5;
const MOST_NODES_AS_GRAPH = 300;
const MOST_ARCS_AS_GRAPH = 3000;

/** @typedef {"begin" | "take" | "offer" | "end"} Phase */

/**
 * @param {Search} search
 * @returns {[Phase, string][]}
 */
function pseudocode(search) {
  if (search === "dfs_recursive") {
    return [["begin", "explore(start), where explore(node) is:"],
      ["take", "  visit the node; if it is the goal, stop"],
      ["offer", "  explore each neighbour that is not yet visited"],
      ["end", "follow the parents back from the goal, or return NO_PATH"]];
  }
  const [taken, offered] = {
    bfs: ["that has waited longest", "add each neighbour that was never seen"],
    dfs: ["that was added last", "add each neighbour that is not yet visited"],
    dijkstra: ["with the lowest g", "add each neighbour for which this route is cheaper"],
    greedy: ["with the lowest h", "add each neighbour that was never seen"],
    astar: ["with the lowest f = g + h", "add each neighbour for which this route is cheaper"],
  }[search];
  return [["begin", "put the start on the frontier; while that is not empty:"],
    ["take", `  take the node ${taken}`],
    ["take", "  visit it; if it is the goal, stop"],
    ["offer", `  ${offered}`],
    ["end", "follow the parents back from the goal, or return NO_PATH"]];
}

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
   * @param {Film} film
   */
  constructor(who, search, board, film) {
    this.search = search;
    this.usesEstimates = search === "greedy" || search === "astar";
    this.timeline = new Timeline(board, film);
    this.view = viewOf(board, this.usesEstimates);
    this.counters = make("dl", { class: "counters" });
    this.rows = make("tbody");
    const headings = ["frontier", search === "bfs" ? "edges" : "g", "h", "f"];
    const verdict = film.faults.length > 0 ? ["failed", "✕ wrong"] : ["passed", "✓ right path and order"];
    this.element = make("section", { class: "pane" },
      make("h3", {}, who, " ", film.returned || film.faults.length > 0
        ? make("span", { class: `badge ${verdict[0]}` }, verdict[1]) : ""),
      make("div", { class: "stage" }, this.view.element),
      this.counters,
      make("table", { class: "frontier" },
        make("thead", {}, make("tr", {}, ...headings.map((text) => make("th", {}, text)))), this.rows),
      ...film.faults.map((fault) => make("p", { class: "fault" }, fault)),
      film.output ? make("pre", { class: "output" }, `Your code printed:\n${film.output}`) : "");
  }

  /** @returns {Phase} */
  get phase() {
    const { frame, finished } = this.timeline;
    if (finished || frame === 0) {
      return finished ? "end" : "begin";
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
    const { timeline, search } = this;
    if (search === "dfs" || search === "dfs_recursive") {
      return node === timeline.current ? -Infinity : -timeline.latestOffer[node];
    }
    return (search === "greedy" ? 0 : timeline.g(node)) + (this.usesEstimates ? timeline.h(node) : 0);
  }

  /** @returns {string} */
  costText() {
    const { film, finished, current } = this.timeline;
    if (!finished) {
      return tidyNumber(current < 0 ? 0 : this.timeline.g(current));
    }
    return film.returned && film.path.length === 0 ? "no path" : tidyNumber(film.cost ?? NaN);
  }

  /** @param {number} frame */
  show(frame) {
    const { timeline } = this;
    timeline.seek(frame);
    this.view.draw(timeline);
    const { size, first } = timeline.frontier((node) => this.keyOf(node), FRONTIER_ROWS);
    const soFar = this.search === "bfs" ? "edges so far" : "cost so far";
    const counters = [["visited", "visited", `${timeline.visitCount}`], ["frontier", "frontier", `${size}`],
      ["cost", timeline.finished ? "path cost" : soFar, this.costText()]];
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
    const wrong = node === taken && timeline.visitCount === timeline.film.wrongStep + 1;
    const mark = node === taken ? ` ← taken${wrong ? " wrongly" : ""}` : "";
    return make("tr", { class: wrong ? "wrong" : node === taken ? "taken" : "" },
      ...[this.nameOf(node) + mark, ...[g, h, g + h].map(tidyNumber)].map((text) => make("td", {}, text)));
  }
}
