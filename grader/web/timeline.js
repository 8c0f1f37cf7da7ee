/* exported Timeline, NO_REPLAY, OPEN, CLOSED */

const OPEN = 1;
const CLOSED = 2;

/** @type {Replay} */
const NO_REPLAY = {
  visits: [], offerCounts: [], offers: [], g: [], h: [], startH: 0, path: [],
  cost: null, returned: false, wrongStep: -1, dueNode: -1, faults: [], remarks: [], output: "",
};

/**
 * A replay, wound to one frame. Frame 0 is the start. Visit k takes its node in frame 2k - 1, and
 * makes its offers in frame 2k. The last frame returns the path. Nothing here searches: every visit
 * and offer was recorded.
 */
class Timeline {
  /**
   * @param {Board} board
   * @param {Replay} replay
   */
  constructor(board, replay) {
    const count = "cells" in board ? board.cells.length : board.names.length;
    this.board = board;
    this.replay = replay;
    this.lastFrame = 2 * replay.visits.length + 1;
    this.states = new Uint8Array(count);
    /** For each node, its latest offer, counted from 1. */
    this.latestOffer = new Int32Array(count);
    this.frame = 0;
    this.offersMade = 0;
    this.rewind();
  }

  rewind() {
    this.states.fill(0);
    this.latestOffer.fill(0);
    this.states[this.board.start] = this.replay === NO_REPLAY ? 0 : OPEN;
    this.frame = 0;
    this.offersMade = 0;
  }

  /** @param {number} frame */
  seek(frame) {
    const { visits, offers, offerCounts } = this.replay;
    const target = Math.min(frame, this.lastFrame);
    if (target < this.frame) {
      this.rewind();
    }
    while (this.frame < target) {
      this.frame++;
      if (this.frame % 2 === 0) {
        const step = this.frame / 2 - 1;
        this.states[visits[step]] = CLOSED;
        for (let left = offerCounts[step]; left > 0; left--) {
          const node = visits[step] + offers[this.offersMade++];
          this.states[node] = OPEN;
          this.latestOffer[node] = this.offersMade;
        }
      }
    }
  }

  get finished() {
    return this.frame === this.lastFrame;
  }

  get visitCount() {
    return Math.min(Math.ceil(this.frame / 2), this.replay.visits.length);
  }

  /** The node being visited, or -1. */
  get current() {
    return this.frame === 0 || this.finished ? -1 : this.replay.visits[this.visitCount - 1];
  }

  /** The node of the first illegal visit, once that has been made; else -1. */
  get wrongNode() {
    const step = this.replay.wrongStep;
    return step >= 0 && step < this.visitCount ? this.replay.visits[step] : -1;
  }

  /** A node that could have come next, while the first illegal step is shown; else -1. */
  get dueNode() {
    const { wrongStep, dueNode } = this.replay;
    return this.frame === 2 * wrongStep + 1 ? dueNode : -1;
  }

  /** @returns {number[]} */
  get path() {
    return this.finished ? this.replay.path : [];
  }

  /**
   * @param {number} node
   * @returns {number}
   */
  g(node) {
    const offer = this.latestOffer[node];
    if (offer === 0) {
      return node === this.board.start ? 0 : NaN;
    }
    return this.replay.g[offer - 1];
  }

  /**
   * @param {number} node
   * @returns {number}
   */
  h(node) {
    const offer = this.latestOffer[node];
    if (offer === 0) {
      return node === this.board.start ? this.replay.startH : NaN;
    }
    return this.replay.h[offer - 1] ?? NaN;
  }

  /**
   * The frontier's size, and its first few nodes. Of equal keys, the node being taken comes first.
   * @param {(node: number) => number} keyOf
   * @param {number} most
   * @returns {{size: number, first: number[]}}
   */
  frontier(keyOf, most) {
    const { states, current } = this;
    /** @type {{node: number, key: number}[]} */
    const first = [];
    let size = 0;
    for (let node = states.indexOf(OPEN); node >= 0; node = states.indexOf(OPEN, node + 1)) {
      const key = keyOf(node) - (node === current && this.wrongNode !== node ? 1e-3 : 0);
      size++;
      if (first.length < most || key < first[most - 1].key) {
        const place = first.findIndex((entry) => key < entry.key);
        first.splice(place < 0 ? first.length : place, 0, { node, key });
        first.length = Math.min(first.length, most);
      }
    }
    return { size, first: first.map((entry) => entry.node) };
  }
}
