// What report/film_json.c writes, and what `pathgrade play` answers.

type Search = "bfs" | "dfs" | "dfs_recursive" | "dijkstra" | "greedy" | "astar";

interface GridBoard {
  start: number;
  goal: number;
  width: number;
  height: number;
  /** Row by row: "#" wall, "." open, "W" water, or the cost of entering. */
  cells: string;
  moves: number;
  heuristic: string;
}

interface GraphBoard {
  start: number;
  goal: number;
  names: string[];
  arcs: [from: number, to: number, cost: number][];
  estimates: number[] | null;
}

type Board = GridBoard | GraphBoard;

/** One run, as the judge replayed it. */
interface Film {
  visits: number[];
  /** How many of `offers` each visit made. */
  offerCounts: number[];
  /** Each node that was given a route, as its distance in number from the visited node. */
  offers: number[];
  /** For each offer. `h` is empty for a search that takes no estimate. */
  g: number[];
  h: number[];
  startH: number;
  path: number[];
  cost: number | null;
  returned: boolean;
  /** The first illegal visit, from 0; the count of visits if the ending is illegal; or -1. */
  wrongStep: number;
  faults: string[];
  output: string;
}

interface Showing {
  title: string;
  about: string;
  search: Search;
  board: number;
  own: Film | null;
  reference: Film | null;
}

interface Reel {
  boards: Board[];
  showings: Showing[];
}

interface PlayAnswer extends Reel {
  /** The board as a scenario file. */
  yaml: string;
  /** What grading says of the student's code, or "". */
  report: string;
}

interface View {
  element: HTMLElement | SVGElement;
  draw(timeline: Timeline): void;
}
