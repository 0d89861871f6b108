// Plays frames out in order. Whatever happens on the way, it ends on the true view.
import { beatsBetween } from "./beats.js";

const PACES = { slow: 1.6, normal: 1, quick: 0.55, none: 0 };
/** With this many frames still to play, a screen has fallen behind, and jumps to the present. */
const MOST_WAITING = 3;

export class Playback {
  /** The true view, as of the latest frame. @type {View | null} */
  latest = null;
  /** @type {Beat[]} */
  #queue = [];
  #timer = 0;
  #run = 0;
  #busy = false;

  /** @param {(beat: Beat, how: {playing: boolean, live: boolean}) => void} show */
  constructor(show) {
    this.show = show;
    document.addEventListener("visibilitychange", () => this.skip());
  }

  get playing() {
    return this.#queue.length > 0;
  }

  /** Lands on a view with no replay, as after a reload or a reconnect. @param {View} view @param {TableEvent[]} events */
  land(view, events) {
    const untold = this.#drop();
    this.latest = view;
    this.show(
      { name: "rest", view, ms: 0, events: [...untold, ...events] },
      { playing: false, live: false },
    );
  }

  /** @param {View} view @param {TableEvent[]} events */
  play(view, events) {
    const before = this.latest ?? view;
    this.latest = view;
    try {
      this.#queue.push(...beatsBetween(before, view, events));
    } catch (error) {
      reportError(error);
      return this.land(view, events);
    }
    const frames = this.#queue.filter(
      (beat) => beat.events.length && ["rest", "tick"].includes(beat.name),
    ).length;
    const isBehind =
      frames > MOST_WAITING || this.#queue.reduce((sum, beat) => sum + beat.ms, 0) > 12_000;
    if (!PACES[view.pace] || document.hidden || isBehind) this.skip();
    else if (!this.#busy) this.#next();
  }

  /** Goes straight to the end, and tells every event that is left. */
  skip() {
    if (!this.playing || !this.latest) return;
    const { game } = this.#queue.findLast((beat) => beat.game) ?? {};
    this.show(
      { name: "rest", view: this.latest, ms: 0, events: this.#drop(), game },
      { playing: false, live: true },
    );
  }

  /** Forgets everything, as when the screen is passed. */
  clear() {
    this.#drop();
    this.latest = null;
  }

  #drop() {
    clearTimeout(this.#timer);
    this.#run += 1;
    this.#busy = false;
    return this.#queue.splice(0).flatMap((beat) => beat.events);
  }

  async #next() {
    const beat = this.#queue.shift();
    this.#busy = Boolean(beat);
    if (!beat) return;
    const run = this.#run;
    try {
      this.show(beat, { playing: this.playing, live: true });
    } catch (error) {
      reportError(error);
      if (this.playing) return this.skip();
    }
    const ms = beat.ms * PACES[beat.view.pace];
    if (ms) await new Promise((resume) => (this.#timer = window.setTimeout(resume, ms)));
    if (run === this.#run) this.#next();
  }
}
