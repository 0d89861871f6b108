// A check on the felt: the GM's hand, and a place for each player.
import { capitalised, h, signed, term } from "../dom.js";
import { card, coloured, emblem, inWords } from "./pieces.js";

/** @type {Record<string, string>} */
const TOGETHER = {
  any: "Best one counts",
  most: "Half must make it",
  all: "All must make it",
  contest: "Contest",
};

/** @param {Game} game @returns {game is Game<CheckFelt>} */
export const isCheck = (game) => game.felt.kind === "blackjack";

/** What heads the felt, after its title. @param {Game<CheckFelt>} game */
export function tags({ felt, title, real_cards }) {
  return [
    felt.skill_name && felt.skill_name !== title && term("skill", felt.skill_name, "tag"),
    felt.difficulty !== "normal" && term("difficulty", capitalised(felt.difficulty), "tag"),
    felt.together !== "each" && term("together", TOGETHER[felt.together], "tag"),
    real_cards && h("span.tag", {}, "Real cards"),
  ];
}

/** @param {Total} sum @param {string} id */
function total(sum, id) {
  const word = sum.natural ? "natural" : sum.bust ? "bust" : sum.soft ? "soft" : "";
  const attributes = { type: "button", "data-term": word || "total", class: sum.bust && "bust" };
  return h(
    "button.total",
    attributes,
    h("b", { id: `${id}-${sum.value}` }, sum.value),
    word && h("small", {}, word),
  );
}

/**
 * A row of cards. The GM can tap one that was typed in, to correct it.
 * @param {Game} game
 * @param {string | number} whose
 * @param {(Card | null)[]} cards
 * @param {Card | null} marked
 */
function row(game, whose, cards, marked = null) {
  const bid = cards.findIndex((each) => marked && `${each}` === `${marked}`);
  return h(
    "div.cards",
    {},
    cards.map((each, n) => {
      const attributes = {
        id: `${game.id}-${whose}-${n}`,
        "data-from": `${game.id}-shoe`,
        "data-bid": n === bid,
      };
      const place = game.typed[`${whose}-${n}`];
      if (!each || place === undefined) return card(each, attributes);
      const asButton = {
        role: "button",
        tabindex: 0,
        "aria-label": `Correct the ${inWords(each)}`,
      };
      return card(each, { ...attributes, ...asButton, "data-typed": place });
    }),
  );
}

/** An outcome. A small one has room for only its first word. @param {GroupResult} result @param {string} id @param {Record<string, unknown>} more */
function stamp({ name, outcome }, id, more) {
  const [first, second] = name.split(" ");
  return h(
    "button.stamp",
    { type: "button", id: `${id}-${outcome}`, class: outcome, "data-term": outcome, ...more },
    first,
    second && h("span", {}, ` ${second}`),
  );
}

/** The one line under a hand. @param {Game<CheckFelt>} game @param {number} player */
function status(game, player) {
  const { felt } = game;
  const hand = felt.hands[player];
  if (hand.result && !felt.void)
    return stamp(hand.result, `${game.id}-${player}`, { "data-sum": hand.result.arithmetic });
  if (felt.bidding && hand.bid) return term("bid", `Bid ${hand.bid[0]}`);
  if (felt.bidding && hand.face_down > 1 && player !== game.you)
    return term("bid", game.waiting_on.includes(player) ? "Choosing a bid" : "Has bid");
  if (hand.stand === null || hand.total?.bust) return null;
  return term("turn", hand.stand ? `Stands, ${signed(hand.stand)}` : "Stands");
}

/** @param {Game<CheckFelt>} game @param {number} player @param {boolean} isGm */
function place(game, player, isGm) {
  const { felt } = game;
  const hand = felt.hands[player];
  const id = `${game.id}-p${player}`;
  const mine = player === game.you;
  const secret = mine && felt.secret.length ? felt.secret : Array(hand.face_down).fill(null);
  const unbid = felt.bidding && hand.bid ? [hand.bid] : [];
  const support = hand.support ?? hand.result?.verdict[3];
  const helper = felt.hands.findIndex((each) => each.supports === player);
  const classes = [
    mine && "mine",
    game.waiting_on.includes(player) && "awaited",
    felt.winners.includes(player) && "winner",
  ];
  return h(
    "li.place",
    {
      id,
      class: classes,
      "data-move": true,
      "data-hand": isGm && player,
      ...coloured(game.looks[player]),
    },
    h(
      "div.holding",
      {},
      row(
        game,
        player,
        hand.cards.length ? hand.cards : [...secret, ...unbid],
        felt.bidding ? (hand.bid ?? (mine ? felt.own_bid : null)) : null,
      ),
      hand.total && total(hand.total, id),
      Boolean(support) &&
        h(
          "span.chip",
          { id: `${id}-support`, "data-from": `${game.id}-p${helper}` },
          signed(support ?? 0),
        ),
    ),
    h(
      isGm ? "button.plate" : "div.plate",
      isGm ? { type: "button", "aria-label": `${hand.name}'s hand` } : {},
      emblem(game.looks[player]),
      h("bdi", {}, hand.name),
    ),
    h(
      "p.facts",
      {},
      hand.supports !== null &&
        term("support", [`${capitalised(hand.role)} `, h("bdi", {}, game.names[hand.supports])]),
      Boolean(hand.skill) && term("skill", `${felt.skill_name || "Skill"} ${hand.skill}`),
    ),
    h("div.status", {}, status(game, player)),
    h("p.note", {}, !felt.void && hand.result?.note),
  );
}

/** @param {Game<CheckFelt>} game @param {View} view */
export function draw(game, view) {
  const { felt } = game;
  const isGm = view.viewer.role === "gm";
  const others = felt.order.filter((player) => player !== game.you);
  const size = (/** @type {number} */ count) => (count <= 2 ? "few" : count <= 5 ? "some" : "many");
  const places = (/** @type {number[]} */ players) =>
    players.map((player) => place(game, player, isGm));
  return h(
    "div.check",
    {
      class: [
        felt.void && "void",
        game.you !== null && "seated",
        felt.together !== "each" && "grouped",
      ],
      "data-size": size(felt.order.length),
      "data-others": others.length ? size(others.length) : "none",
    },
    h(
      "div.dealer",
      {},
      h(
        "div.shoe",
        { id: `${game.id}-shoe`, "aria-hidden": "true" },
        card(null),
        card(null),
        card(null),
      ),
      h(
        "div.holding",
        {},
        row(game, "gm", [...felt.gm, ...(felt.hole_down ? [null] : [])]),
        felt.gm.length > 0 && total(felt.gm_total, `${game.id}-gm`),
        Boolean(felt.gm_moved) &&
          term("difficulty", `${capitalised(felt.difficulty)} ${signed(felt.gm_moved)}`, "chip"),
      ),
      h("p.opposition", {}, term("hole", h("bdi", {}, felt.opposition))),
    ),
    h(
      "div.verdict",
      {},
      felt.group && [
        stamp(felt.group, `${game.id}-group`, { "data-hand": isGm && -1 }),
        h("p.note", {}, felt.group.note),
      ],
    ),
    h("ol.places", { "aria-label": "Hands, in the order of play" }, places(others)),
    game.you !== null && h("ol.own-place", { "aria-label": "Your hand" }, places([game.you])),
  );
}
