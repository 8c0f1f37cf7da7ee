// What kinds/search/replay_json.c writes, and what `pathgrade play` answers.

interface Search {
  name: string;
  /** The frontier's key is the sum of g, h and the time of the latest offer, weighted by these. */
  key: { g: number; h: number; time: number };
  gName: string;
  /** These two are absent from older results. */
  isTraversal?: boolean;
  hasFreeOrder?: boolean;
  /** Each line begins with its phase and a colon. */
  pseudocode: string[];
}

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
interface Replay {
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
  /** A node that could have been visited at that step, or -1. */
  dueNode: number;
  faults: string[];
  remarks: string[];
  output: string;
  /** As experiment/watch.h has them, if the run was watched. */
  moments?: {
    kind: string;
    file?: string;
    line?: number;
    lines?: [file: string, line: number][];
    variables?: { name: string; value: string }[];
  }[];
}

interface ReplayPair {
  title: string;
  /** The id of the finding that this is the example of, or "". */
  finding: string;
  about: string;
  search: number;
  board: number;
  own: Replay | null;
  reference: Replay | null;
}

interface ReplaySet {
  searches: Search[];
  boards: Board[];
  pairs: ReplayPair[];
  /** Whose code the left pane runs. The playground's answers leave it out. */
  author?: string;
}

interface PlayAnswer extends ReplaySet {
  /** The board as a scenario file. */
  yaml: string;
  /** What grading says of the student's code, or "". */
  report: string;
  /** Why it did not run, or "". */
  refusal: string;
}

interface View {
  element: HTMLElement | SVGElement;
  draw(timeline: Timeline): void;
}

/** What the playground keeps over a reload. Older pages kept only the first two. */
interface KeptPlay {
  yaml: string;
  labels: [id: string, words: string][];
  earlierMaps?: string[];
  brush?: string;
  speed?: number;
  /** The server's address. */
  path?: string;
}
