// A guided first game. It explains one thing at a time, as that thing happens, and waits to be read.
import { fragment, h, onClick, part } from "./dom.js";
import { transport } from "./transport.js";

/** @param {Game} game @param {string} kind */
const asks = (game, kind) => game.prompts.some((each) => each.kind === kind);
/** @param {Game<CheckFelt>} game */
const own = ({ felt }) => felt.hands[0];
/** @param {Game<MatchFelt>} game */
const tally = ({ felt }) => felt.sides.map((side) => side.successes).join(" to ");
/** @param {Game<MatchFelt>} game */
const facing = ({ felt }) => felt.sides[1].staked + felt.sides[1].proxies;

/** @type {{blackjack: Lesson<CheckFelt>[], folly: Lesson<MatchFelt>[]}} */
const LESSONS = {
  blackjack: [
    {
      when: (game) => asks(game, "turn"),
      says: () =>
        "You are picking a lock. In place of a die roll, you play one hand against the GM: get closer to 21 without going over.",
      pauses: true,
    },
    {
      when: (game) => asks(game, "turn"),
      says: () =>
        "The GM shows one card. The other is the hole card, and it stays face down until you have finished.",
      about: ".dealer .holding",
      pauses: true,
    },
    {
      when: (game) => asks(game, "turn") && own(game).cards.length === 2,
      says: (game) =>
        `Your cards add up to ${own(game).total?.value}, and no card can take that over 21. Tap Hit for another.`,
      about: "#controls .main .light",
    },
    {
      when: (game) => asks(game, "turn") && own(game).cards.length === 3,
      says: (game) =>
        `Picture cards count 10, so you have ${own(game).total?.value}. Your Thievery skill of 1 moves a total by 1 as you stand. Tap Stand.`,
      about: ".mine .holding",
    },
    {
      when: (game, beat) => beat.name === "count" && game.felt.gm.length === 2,
      says: (game) =>
        `The hole card makes ${game.felt.gm_total.value}. The GM has no choices, and must draw until reaching 17.`,
      about: ".dealer .holding",
      pauses: true,
    },
    {
      when: (game) => game.finished,
      says: (game) => `${own(game).result?.arithmetic}`,
      about: ".stamp",
      pauses: true,
    },
    {
      when: (game) => game.finished,
      says: () =>
        "A win with 20 or 21 is a full success, and so is any win where the GM goes over 21. Other wins have a drawback, and a tie has a price.",
      pauses: true,
    },
    {
      when: (game) => game.finished,
      says: () => "That is a check. In any game, tap a word on the felt to have it explained.",
      ends: true,
    },
  ],
  folly: [
    {
      when: (game) => asks(game, "tap"),
      says: () =>
        "Your character plays cards with the Reeve, and you roll dice for it. You each have 3 coins, called firebirds. Win all 6.",
      about: ".near .purse",
      pauses: true,
    },
    {
      when: (game) => asks(game, "tap"),
      says: () => "A plain roll for high card has given you the lead, so you go first.",
      about: ".near .roll",
      pauses: true,
    },
    {
      when: (game) => asks(game, "tap"),
      says: () =>
        "Every turn is a roll and then a wager. First you try to read the Reeve's face: your Sense Motive against his Bluff. Tap Roll.",
    },
    {
      when: (_, beat) => beat.name === "success",
      says: (game) =>
        `The higher total scores a success, so it is ${tally(game)}. Whoever has more successes at the showdown wins the hand.`,
      about: ".near .tally",
      pauses: true,
    },
    {
      when: (game) => asks(game, "wager") && !facing(game),
      says: () =>
        "Now wager. You can open with 1 or 2 coins, and nobody can fold. Stake 1 for now, with the bright button.",
      about: ".stepper",
    },
    {
      when: (game, beat) => beat.name === "success" && game.felt.sides[0].staked > 0,
      says: (game) =>
        `On his turn he tries to read you. The higher total scores, whoever's turn it is, so now it is ${tally(game)}.`,
      about: ".near .tally",
      pauses: true,
    },
    {
      when: (game, beat) => beat.name === "coins" && facing(game) > 0,
      says: ({ felt }) =>
        felt.sides[0].proxies
          ? "A double cannot be raised, so he must meet it. Meeting a wager brings the showdown."
          : "He must meet your wager or raise it. A raise gives you another turn, and another roll. Meeting it brings the showdown.",
      about: ".pot",
      pauses: true,
    },
    {
      when: (_, beat) => beat.name === "pot",
      says: () =>
        "More successes take the pot, and the cards turn over to match. With equal successes, you each take your own coins back.",
      about: ".near .purse",
      pauses: true,
    },
    {
      when: (game) => asks(game, "tap") && game.felt.hand === 2,
      says: () => "The winner of a hand leads the next. Roll again.",
    },
    {
      when: (game) => asks(game, "wager") && game.felt.hand === 2,
      says: () =>
        "A double adds a marker, called a proxy, for each coin that you stake. So 1 coin can win 2. Whoever is too poor to meet a wager must double.",
      about: ".switch",
      pauses: true,
    },
    {
      when: (game) => asks(game, "wager") && game.felt.hand === 2,
      says: () =>
        "Nobody can raise a double, so it suits whoever is ahead. Turn Double on, and then tap the bright button.",
      about: ".switch",
    },
    {
      when: (game) => asks(game, "tap") && game.felt.hand > 2,
      says: () => "You know it all now. Play on, until one of you has every coin.",
      stays: true,
    },
    {
      when: (game) => game.finished,
      says: (game) =>
        `${game.headline}. That is Reeve's Folly: roll to score, wager on your score, and meet a wager to end the hand.`,
      ends: true,
    },
  ],
};

/** Starts teaching, and gives the function that each beat is passed through. @param {() => Game | undefined} shownGame */
export function teach(shownGame) {
  /** @type {Set<Lesson>} */
  const taught = new Set();
  let read = () => {};
  onClick("#guide [data-next]", () => read());

  /** @param {Lesson} [lesson] @param {Game} [game] */
  function show(lesson, game) {
    document.documentElement.dataset.guide = lesson?.pauses ? "paused" : "";
    part("controls").inert = Boolean(lesson?.pauses);
    for (const each of document.querySelectorAll("[data-pointed]"))
      each.removeAttribute("data-pointed");
    if (!lesson || !game) return part("guide").replaceChildren();
    if (lesson.about)
      document.querySelector(`main ${lesson.about}`)?.setAttribute("data-pointed", "");
    const next =
      lesson.pauses && h("button.primary", { type: "button", "data-next": true }, "Next");
    const leave = lesson.ends && h("a.button.primary", { href: transport.address("") }, "Done");
    part("guide").replaceChildren(fragment(h("p", {}, lesson.says(game)), next, leave));
    if (next instanceof HTMLElement) next.focus();
  }

  return async (/** @type {Beat} */ beat) => {
    const game = shownGame();
    if (!game) return;
    if (beat.events.length) show();
    /** @type {Lesson[]} */
    const lessons = LESSONS[game.felt.kind];
    for (const lesson of lessons) {
      if (taught.has(lesson) || !lesson.when(game, beat)) continue;
      if (!lesson.stays) taught.add(lesson);
      show(lesson, game);
      if (!lesson.pauses) return;
      await new Promise((resume) => (read = () => resume(undefined)));
      show();
    }
  };
}
