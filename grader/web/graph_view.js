/* global layOut, makeSvg, tidyNumber */
/* exported GraphView */

const EDGE_PIXELS = 72;
const DIGIT_PIXELS = 7.5;
const OFF_CENTRE = [0.34, 0.66, 0.42, 0.58, 0.26, 0.74];
const NODE_RADIUS = 16;
const LINE_PIXELS = 13;
const MOST_LABELLED_EDGES = 120;

/**
 * Costs that differ in a late digit must not look the same.
 * @param {number} cost
 * @returns {string}
 */
function costLabel(cost) {
  const [plain, short] = [`${cost}`, cost.toExponential().replace("+", "")];
  return short.length + 2 < plain.length ? short : plain;
}

/** A graph as SVG: built once, then only its classes change. */
class GraphView {
  /**
   * @param {GraphBoard} board
   * @param {boolean} showsEstimates
   */
  constructor(board, showsEstimates) {
    this.board = board;
    const longest = Math.max(0, ...board.arcs.map(([, , cost]) => costLabel(cost).length));
    const edge = EDGE_PIXELS + 2.5 * DIGIT_PIXELS * Math.min(Math.max(0, longest - 2), 5);
    this.points = layOut(board).map(({ x, y }) => ({ x: x * edge, y: y * edge }));
    /** @type {(Point & {width: number})[]} what a cost's label must not cover */
    this.boxes = this.points.map((point) => ({ ...point, width: 2 * NODE_RADIUS }));
    /** What a caption should keep clear of. Each edge and caption adds to it. */
    this.taken = [...this.points];
    this.element = makeSvg("svg", {
      class: "graph", role: "img", "aria-label": `a graph of ${board.names.length} nodes`,
    });
    this.route = this.element.appendChild(makeSvg("g", { class: "route" }));
    this.edges = this.addEdges();
    this.nodes = board.names.map((_, node) => this.nodeShape(node, showsEstimates));
    this.element.append(...this.nodes);
    this.frame();
  }

  /** The picture fits its pane, so that the whole of a run is in view. */
  frame() {
    const margin = NODE_RADIUS + 6;
    const xs = this.taken.map(({ x }) => x);
    const ys = this.taken.map(({ y }) => y);
    const [left, top] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
    const [width, height] = [Math.max(...xs) + margin - left, Math.max(...ys) + margin - top];
    this.element.setAttribute("viewBox", `${left} ${top} ${width} ${height}`);
    this.element.style.maxWidth = `${width * 1.4}px`;
  }

  /** Two opposite arcs of one cost become one line. Others between the same nodes bend apart. */
  addEdges() {
    /** @type {Map<string, {from: number, to: number, cost: number, oneWay: boolean}[]>} */
    const bundles = new Map();
    for (const [from, to, cost] of this.board.arcs) {
      const key = `${Math.min(from, to)} ${Math.max(from, to)}`;
      const bundle = bundles.get(key) ?? [];
      const twin = bundle.find((edge) => edge.oneWay && edge.from === to && edge.cost === cost);
      if (twin) {
        twin.oneWay = false;
      } else {
        bundles.set(key, [...bundle, { from, to, cost, oneWay: true }]);
      }
    }
    return [...bundles.values()].flatMap((bundle) => bundle.map((edge, index) => {
      const bend = (index - (bundle.length - 1) / 2) * (edge.from < edge.to ? 38 : -38);
      const { d, places, arrow } = edge.from === edge.to
        ? this.loop(edge.from, index) : this.curve(edge.from, edge.to, bend);
      const cost = costLabel(edge.cost);
      const width = DIGIT_PIXELS * cost.length + 4;
      const label = bundles.size <= MOST_LABELLED_EDGES ? this.placeLabel(places, width) : places[0];
      this.element.prepend(makeSvg("path", { d, class: "edge" }));
      this.taken.push(label, ...[edge.from, edge.to].map((end) => (
        { x: (this.points[end].x + label.x) / 2, y: (this.points[end].y + label.y) / 2 })));
      if (edge.oneWay && arrow) {
        this.element.append(makeSvg("path", { d: "M0 0L-10 -4.5V4.5z", class: "arrow", transform: arrow }));
      }
      if (bundles.size <= MOST_LABELLED_EDGES) {
        this.taken.push({ x: label.x - width / 2, y: label.y }, { x: label.x + width / 2, y: label.y });
        this.element.append(
          makeSvg("rect", { x: label.x - width / 2, y: label.y - 7, width, height: 14, rx: 5 }),
          makeSvg("text", { ...label, class: "cost" }, cost));
      }
      return { ...edge, d };
    }));
  }

  /**
   * A cost at a crossing could be either edge's.
   * @param {number} from
   * @param {number} to
   * @returns {boolean}
   */
  isCrossed(from, to) {
    /** @type {(a: number, b: number, c: number) => number} */
    const side = (...nodes) => {
      const [a, b, c] = nodes.map((node) => this.points[node]);
      return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    };
    return this.board.arcs.length <= 2 * MOST_LABELLED_EDGES && this.board.arcs.some(
      ([c, d]) => side(from, to, c) * side(from, to, d) < 0 && side(c, d, from) * side(c, d, to) < 0);
  }

  /**
   * The first of the places that is free, or else the one that covers the least.
   * @param {Point[]} places
   * @param {number} width
   * @returns {Point}
   */
  placeLabel(places, width) {
    /** @type {(place: Point) => number} */
    const covered = ({ x, y }) => this.boxes.reduce((sum, box, index) => {
      const across = (width + box.width) / 2 + 2 - Math.abs(box.x - x);
      const down = (index < this.points.length ? NODE_RADIUS + 8 : 16) - Math.abs(box.y - y);
      return sum + Math.max(across, 0) * Math.max(down, 0);
    }, 0);

    const best = places.reduce((kept, place) => (covered(place) < covered(kept) ? place : kept));
    this.boxes.push({ ...best, width });
    return best;
  }

  /**
   * @param {number} from
   * @param {number} to
   * @param {number} bend
   */
  curve(from, to, bend) {
    const [a, b] = [this.points[from], this.points[to]];
    const length = Math.hypot(b.x - a.x, b.y - a.y) || 1;
    const x = (a.x + b.x) / 2 - ((b.y - a.y) * bend) / length;
    const y = (a.y + b.y) / 2 + ((b.x - a.x) * bend) / length;
    const degrees = (Math.atan2(b.y - y, b.x - x) * 180) / Math.PI;
    return {
      d: `M${a.x} ${a.y}Q${x} ${y} ${b.x} ${b.y}`,
      places: (this.isCrossed(from, to) ? OFF_CENTRE : [0.5, ...OFF_CENTRE]).map((t) => ({
        x: (1 - t) ** 2 * a.x + 2 * t * (1 - t) * x + t ** 2 * b.x,
        y: (1 - t) ** 2 * a.y + 2 * t * (1 - t) * y + t ** 2 * b.y,
      })),
      arrow: `translate(${b.x} ${b.y}) rotate(${degrees}) translate(${-NODE_RADIUS})`,
    };
  }

  /**
   * @param {number} node
   * @param {number} index
   */
  loop(node, index) {
    const { x, y } = this.points[node];
    const reach = 46 + 16 * index;
    return {
      d: `M${x} ${y}c${reach * 0.2} ${-reach} ${reach} ${-reach * 0.2} 0 0`,
      places: [0.5, 0.7].map((share) => ({ x: x + reach * share, y: y - reach * share })),
      arrow: "",
    };
  }

  /**
   * Of the places around a node, the one where a caption is furthest from all else.
   * @param {Point} centre
   * @param {string[]} lines
   * @returns {Point} the caption's middle, from the node's
   */
  placeCaption(centre, lines) {
    const across = 3.6 * Math.max(0, ...lines.map((line) => line.length));
    const down = (LINE_PIXELS * lines.length) / 2;
    const near = this.taken.filter(
      (point) => point !== centre && Math.hypot(point.x - centre.x, point.y - centre.y) < 2 * EDGE_PIXELS);
    const places = Array.from({ length: 16 }, (_, turn) => {
      const [sin, cos] = [Math.sin((turn * Math.PI) / 8), Math.cos((turn * Math.PI) / 8)];
      const reach = Math.min((across + NODE_RADIUS + 3) / Math.abs(sin), (down + NODE_RADIUS + 3) / Math.abs(cos));
      const [x, y] = [sin * reach, cos * reach];
      const gaps = near.map((point) => Math.max(
        Math.abs(point.x - centre.x - x) - across, Math.abs(point.y - centre.y - y) - down));
      return { x, y, room: Math.min(NODE_RADIUS, ...gaps) - reach / 20 };
    });
    const best = places.reduce((kept, place) => (place.room > kept.room ? place : kept));
    for (const [right, below] of [[-1, -1], [0, -1], [1, -1], [-1, 1], [0, 1], [1, 1]]) {
      this.taken.push({ x: centre.x + best.x + right * across, y: centre.y + best.y + below * down });
    }
    return best;
  }

  /**
   * @param {number} node
   * @param {boolean} showsEstimates
   * @returns {SVGElement}
   */
  nodeShape(node, showsEstimates) {
    const { names, start, goal, estimates } = this.board;
    const centre = this.points[node];
    const name = names[node].length > 16 ? `${names[node].slice(0, 15)}…` : names[node];
    const role = [node === start && "start", node === goal && "goal"].filter(Boolean).join(", ");
    const lines = [role, name.length > 3 ? name : "",
      showsEstimates ? `h ${tidyNumber(estimates?.[node] ?? 0)}` : ""].filter(Boolean);
    const { x, y } = this.placeCaption(centre, lines);
    return makeSvg("g", { transform: `translate(${centre.x} ${centre.y})` },
      makeSvg("title", {}, names[node]),
      makeSvg("circle", { r: NODE_RADIUS }),
      makeSvg("circle", { r: NODE_RADIUS - 4, class: "inner" }),
      makeSvg("text", { class: "name" }, name.length > 3 ? [...name][0] : name),
      makeSvg("text", { x: NODE_RADIUS, y: -NODE_RADIUS + 2, class: "cross" }, "✕"),
      makeSvg("text", { x: NODE_RADIUS, y: -NODE_RADIUS + 2, class: "cross bang" }, "!"),
      ...lines.map((line, row) => makeSvg("text", {
        x, y: y + LINE_PIXELS * (row - (lines.length - 1) / 2), class: role && row === 0 ? "role" : "note",
      }, line)));
  }

  /** @param {Timeline} timeline */
  draw(timeline) {
    const { path, current, wrongNode, dueNode, states } = timeline;
    this.nodes.forEach((shape, node) => {
      const classes = [["unseen", "open", "closed"][states[node]], node === current && "current",
        node === wrongNode && "wrong", node === dueNode && "due"];
      shape.setAttribute("class", classes.filter(Boolean).join(" "));
    });
    this.route.replaceChildren(...path.slice(1).map((to, step) => {
      const from = path[step];
      const [cheapest] = this.edges
        .filter((e) => (e.from === from && e.to === to) || (!e.oneWay && e.from === to && e.to === from))
        .sort((a, b) => a.cost - b.cost);
      return makeSvg("path", cheapest ? { d: cheapest.d } : { d: this.curve(from, to, 0).d, class: "invented" });
    }));
  }
}
