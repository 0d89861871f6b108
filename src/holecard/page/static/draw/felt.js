// The felt: the task and its clocks, one game, and whatever lies on top of it.
import { capitalised, h, post, term } from "../dom.js";
import { keys } from "../tokens.js";
import * as check from "./check.js";
import * as match from "./match.js";
import { clock, coloured, emblem } from "./pieces.js";

/** @type {Record<string, Drawing>} */
export const KINDS = { blackjack: check, folly: match };

/** @param {ChallengeView} challenge */
function clocks({ id, title, progress, danger, ending, hidden }) {
  return h(
    "div.challenge",
    { id: `clocks-${id}`, "data-ending": ending },
    term("challenge", [
      h("bdi", {}, title),
      ending && h("b", {}, capitalised(ending)),
      hidden && h("small", {}, "Only you see this"),
    ]),
    clock(progress, "progress"),
    clock(danger, "danger"),
  );
}

/** A game shows its own challenge. Otherwise the latest ones that have begun are shown. @param {View} view @param {Game} [game] */
function challengesFor({ challenges }, game) {
  if (game) return challenges.filter((each) => each.id === game.challenge || each.just_ended);
  return challenges.filter((each, place) => place >= challenges.length - 3 || each.just_ended);
}

/** @param {View} view @param {Game} [game] */
export function heading(view, game) {
  // The view puts first whichever game needs playing, but tabs must keep their places.
  const place = (/** @type {Game} */ each) =>
    Number(each.private) * 2 + Number(each.kind === "blackjack");
  const tabs = [...view.games]
    .sort((a, b) => place(a) - place(b))
    .map((each) =>
      h(
        "button.tab",
        {
          type: "button",
          "data-game": each.id,
          "aria-pressed": String(each === game),
          class: each.prompts.some((p) => p.own) && "wanted",
        },
        each.private && "Private: ",
        each.title,
      ),
    );
  return [
    h(
      "div.task",
      {},
      game && h("h2", {}, h("bdi", {}, game.title)),
      game &&
        h(
          "p.tags",
          {},
          game.private && h("span.tag", {}, "Private"),
          KINDS[game.kind].tags(game, view),
        ),
    ),
    h("div.clocks", {}, challengesFor(view, game).map(clocks)),
    tabs.length > 1 &&
      view.viewer.role !== "tv" &&
      h("nav.tabs", { "aria-label": "Games on the table" }, tabs),
  ];
}

/** @param {Revelation} secret @param {Record<string, unknown>} attributes */
const parchment = ({ teller, text, audience }, attributes = {}) =>
  h(
    "p.secret",
    attributes,
    h("small", {}, "About ", h("bdi", {}, teller), audience ? ", for you alone" : ", for everyone"),
    text,
  );

/** A player's own character, which their phone shows between games. @param {View} view */
export function character({ me, revelations }) {
  if (!me) return null;
  const skills = Object.entries(me.skills).map(([name, rating]) =>
    term("skill", `${name} ${rating}`, "tag"),
  );
  return h(
    "section.character",
    { tabindex: 0, "aria-label": "Your character", ...coloured(me.look) },
    emblem(me.look),
    h("h2", {}, h("bdi", {}, me.name)),
    h(
      "p.tags",
      {},
      skills,
      me.match_skills.map((skill) => term("read", skill, "tag")),
    ),
    h(
      "p.counts",
      {},
      term("fortune", [h("b", {}, me.fortune), "Fortune"]),
      h("span", {}, h("b", {}, me.purse), "Purse"),
    ),
    revelations.length > 0 && [
      h("h3", {}, "What you have learned"),
      [...revelations].reverse().map((each) => parchment(each)),
    ],
  );
}

/** @param {string} id @param {import("../dom.js").Child} words @param {...Element | false} buttons */
const alert = (id, words, ...buttons) =>
  h("div.alert", { id, role: "alert" }, h("div", {}, words), h("div.tools", {}, buttons));

/** @param {View["knocks"][number]} knock */
function knock({ id, name, returning, for_npc, in_use, device }) {
  const who = h("b", {}, h("bdi", {}, name));
  const from = device && [" (", h("bdi", {}, device), ")"];
  const words = for_npc
    ? ["Someone", from, " asks to play your NPC, ", who, "."]
    : in_use
      ? [
          "Someone",
          from,
          " asks for the seat of ",
          who,
          ", who is already here. Admitting them signs ",
          h("bdi", {}, name),
          " out.",
        ]
      : [
          who,
          from,
          returning
            ? " wants their seat on a new device. Admitting signs the old ones out."
            : " asks to join.",
        ];
  return alert(
    `knock-${id}`,
    words,
    post(`knocks/${id}`, { admit: true }, { class: !in_use && "light" }, "Admit"),
    returning &&
      post(`knocks/${id}`, { admit: true, sign_out_others: false }, {}, "Keep both devices"),
    post(`knocks/${id}`, { admit: false }, {}, "Refuse"),
  );
}

/** Several people at the door are one request, so that they do not fill the screen. @param {View["knocks"]} knocks */
function door(knocks) {
  const routine = knocks.filter((each) => each.routine);
  if (routine.length < 2) return knocks.map(knock);
  const ids = routine.map((each) => each.id);
  const names = routine.map(({ name, returning }, place) => [
    place > 0 && ", ",
    h("b", {}, h("bdi", {}, name)),
    !returning && " (new)",
  ]);
  return [
    alert(
      `knocks-${ids.length}-${ids.at(-1)}`,
      [
        "Waiting to come in: ",
        names,
        routine.some((each) => each.returning) && ". Admitting signs their old devices out.",
      ],
      post("admissions", { knocks: ids }, { class: "light" }, "Admit everyone"),
    ),
    h("details", { id: "knocks" }, h("summary", {}, "Answer them one by one"), routine.map(knock)),
    knocks.filter((each) => !each.routine).map(knock),
  ];
}

/** What awaits the GM's answer. @param {View} view */
function requests({ id, knocks, earned, games, tunnel_lost, online_at }) {
  // This browser remembers the address that its players were last given.
  if (online_at && !keys.get("address", id)) keys.set("address", id, online_at);
  const hasMoved = Boolean(online_at) && keys.get("address", id) !== online_at;
  return [
    hasMoved &&
      alert(
        "moved",
        "The table has a new address. Send your players the new link.",
        h(
          "button.light",
          { type: "button", "data-sheet": "invite", "data-address": online_at },
          "Show the link",
        ),
      ),
    tunnel_lost &&
      alert(
        "tunnel",
        "The table is not online.",
        h("button.light", { type: "button", "data-sheet": "invite" }, "See why"),
        post("/api/tunnel", { open: false }, {}, "Stay offline"),
      ),
    door(knocks),
    games
      .filter((game) => game.slip_asked)
      .map((game) =>
        alert(
          `slip-${game.id}`,
          [
            h("b", {}, h("bdi", {}, game.names[game.last_mover ?? 0])),
            " asks to take their last move back.",
          ],
          post(`games/${game.id}/undo`, { turn: game.undo_turn }, { class: "light" }, "Allow it"),
          post(`games/${game.id}/slip/refuse`, {}, {}, "It stands"),
        ),
      ),
    earned.map(({ secret, text, trigger, teller, by, by_name }) =>
      alert(
        `earned-${secret}-${by}`,
        h(
          "p.secret",
          {},
          h(
            "small",
            {},
            `${trigger}: `,
            h("bdi", {}, by_name),
            " could learn this of ",
            h("bdi", {}, teller),
          ),
          text,
        ),
        post(`secrets/${secret}/reveal`, { to: by }, { class: "light" }, `Tell ${by_name}`),
        post(`secrets/${secret}/reveal`, {}, {}, "Tell everyone"),
        post(`secrets/${secret}/hold`, {}, {}, "Hold back"),
      ),
    ),
  ];
}

/**
 * What lies on top of the felt, so that its coming and going moves nothing else.
 * @param {View} view
 * @param {Game | undefined} game
 * @param {Set<string>} dismissed
 */
export function notices(view, game, dismissed) {
  const slip = (/** @type {string} */ key, /** @type {Element} */ content) =>
    !dismissed.has(key) &&
    h(
      "div.slip",
      {},
      content,
      view.viewer.role !== "tv" &&
        h("button", { type: "button", "data-dismiss": key, "aria-label": "Put it away" }, "✕"),
    );
  // The same ruling can be made twice, and is then shown again.
  if (!game?.ruling)
    for (const key of dismissed) if (key.startsWith("ruling ")) dismissed.delete(key);
  const listed = !game && view.viewer.role === "seat";
  return [
    view.viewer.role === "gm" && requests(view),
    !listed && view.fresh_secrets.map((each) => slip(each.id, parchment(each))),
    view.bulletin && slip(view.bulletin, h("p.secret", {}, view.bulletin)),
    game?.ruling && slip(`ruling ${game.turn}${game.ruling}`, h("p.ruling", {}, game.ruling)),
  ];
}
