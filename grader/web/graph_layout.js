/* exported layOut */

/** @typedef {{x: number, y: number}} Point */
/** @typedef {[number, number]} Pair */

/**
 * Springs along the edges, and a push between all nodes. An edge comes out about 1 long.
 * @param {Point[]} points
 * @param {Pair[]} pairs
 */
function relax(points, pairs) {
  const rounds = 200;
  for (let round = rounds; round > 0; round--) {
    const forces = points.map(({ x, y }) => ({ x: -0.05 * x, y: -0.07 * y }));
    /** @type {(a: number, b: number, push: (distance: number) => number) => void} */
    const act = (a, b, push) => {
      const x = points[a].x - points[b].x;
      const y = points[a].y - points[b].y;
      const distance = Math.sqrt(x * x + y * y) + 1e-6;
      const share = push(distance) / distance;
      forces[a].x += x * share;
      forces[a].y += y * share;
      forces[b].x -= x * share;
      forces[b].y -= y * share;
    };
    const repel = (/** @type {number} */ distance) => 0.6 / (distance * distance);
    for (let a = 0; a < points.length; a++) {
      for (let b = 0; b < a; b++) {
        act(a, b, repel);
      }
    }
    pairs.forEach(([a, b]) => act(a, b, (distance) => -1.5 * (distance - 0.6)));
    points.forEach((point, node) => {
      const { x, y } = forces[node];
      const share = Math.min(0.2, (0.6 * round) / rounds / (Math.hypot(x, y) + 1e-6));
      point.x += x * share;
      point.y += y * share;
    });
  }
}

/**
 * @param {Point[]} points
 * @param {Pair[]} pairs
 * @returns {number} crossings, and edges that run through a node
 */
function clutter(points, pairs) {
  /** @type {(a: Point, b: Point, c: Point) => number} */
  const side = (a, b, c) => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
  /** @type {(a: Point, b: Point) => number} */
  const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
  const edges = pairs.map(([from, to]) => [points[from], points[to]]);
  let count = 0;
  for (const [a, b] of edges) {
    count += edges.filter(
      ([c, d]) => side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0).length;
    count += 6 * points.filter(
      (c) => c !== a && c !== b && apart(a, c) + apart(c, b) < apart(a, b) + 0.1).length;
  }
  return count;
}

/**
 * Turns the drawing so that it is widest across, with the start on the left.
 * @param {Point[]} points
 * @param {GraphBoard} board
 * @returns {Point[]}
 */
function turned(points, board) {
  /** @type {(of: (point: Point) => number) => number} */
  const mean = (of) => points.reduce((sum, point) => sum + of(point), 0) / points.length;
  const centre = { x: mean((p) => p.x), y: mean((p) => p.y) };
  const angle = Math.atan2(
    2 * mean((p) => (p.x - centre.x) * (p.y - centre.y)),
    mean((p) => (p.x - centre.x) ** 2 - (p.y - centre.y) ** 2)) / 2;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const flat = points.map(({ x, y }) => ({ x: x * cos + y * sin, y: y * cos - x * sin }));
  const sign = board.goal >= 0 && flat[board.start].x > flat[board.goal].x ? -1 : 1;
  return flat.map(({ x, y }) => ({ x: sign * x, y }));
}

/** @type {WeakMap<GraphBoard, Point[]>} */
const layouts = new WeakMap();

/**
 * The least cluttered of several seeded tries, so a graph always looks the same.
 * @param {GraphBoard} board
 * @returns {Point[]}
 */
function layOut(board) {
  const known = layouts.get(board);
  if (known) {
    return known;
  }
  const count = board.names.length;
  const keys = board.arcs.map(([from, to]) => Math.min(from, to) * count + Math.max(from, to));
  const pairs = [...new Set(keys)]
    .map((key) => /** @type {Pair} */ ([Math.floor(key / count), key % count]))
    .filter(([a, b]) => a !== b);
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647 - 0.5;
  let best = { points: /** @type {Point[]} */ ([]), clutter: Infinity };
  for (let tries = Math.min(40, 20000 / count ** 2); tries > 0 && best.clutter > 0; tries--) {
    const size = 1.5 * Math.sqrt(count);
    const points = board.names.map(() => ({ x: size * random(), y: size * random() }));
    relax(points, pairs);
    const tried = { points, clutter: clutter(points, pairs) };
    best = tried.clutter < best.clutter ? tried : best;
  }
  const points = turned(best.points, board);
  layouts.set(board, points);
  return points;
}
