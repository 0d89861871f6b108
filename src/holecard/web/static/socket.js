// A WebSocket that keeps itself connected, and notices when it has silently died.
const QUIET_MS = 5000;
const PATIENCE_MS = 4000;
// After these close codes, connecting again would be no use.
const FINAL = { 4401: "unwelcome", 4404: "deleted" };

export class Line {
  #socket = null;
  #failures = 0;
  #retry;
  #deadline;
  #quiet;

  // `hello` gives the first message, and `on` has `message`, `offline`, `unwelcome` and `deleted`.
  constructor(path, hello, on) {
    Object.assign(this, { path, hello, on });
    const wake = () => (this.#retry ? this.open() : this.#ping());
    addEventListener("online", wake);
    addEventListener("offline", () => this.#ping());
    addEventListener("pageshow", wake);
    document.addEventListener("visibilitychange", wake);
  }

  open() {
    this.close();
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}${this.path}`);
    this.#socket = socket;
    this.#expectAnswer();
    socket.onopen = () => socket.send(JSON.stringify(this.hello()));
    socket.onmessage = ({ data }) => {
      this.#failures = 0;
      this.#deadline = clearTimeout(this.#deadline);
      clearTimeout(this.#quiet);
      this.#quiet = setTimeout(() => this.#ping(), QUIET_MS);
      this.on.message(JSON.parse(data));
    };
    socket.onclose = ({ code, reason }) => {
      if (!FINAL[code]) return this.#lost(reason);
      this.close();
      this.on[FINAL[code]]();
    };
  }

  close() {
    this.#retry = clearTimeout(this.#retry);
    this.#deadline = clearTimeout(this.#deadline);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  #ping() {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send("ping");
    this.#expectAnswer();
  }

  #expectAnswer() {
    this.#deadline ??= setTimeout(() => this.#lost(), PATIENCE_MS + 1000 * Math.min(this.#failures, 6));
  }

  #lost(reason) {
    this.close();
    this.on.offline(reason);
    const wait = Math.min(250 * 2 ** this.#failures++, 3000);
    this.#retry = setTimeout(() => this.open(), wait * (0.5 + Math.random()));
  }
}
