// What a request that fails is turned into.
export const UNREACHABLE = "the table cannot be reached just now";

export class Refusal extends Error {
  /** @param {string} message @param {number} status The HTTP status, or 0 if there was no answer. */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}
