// The beats of a match. Each event changes the felt a piece at a time, with the server's own numbers.

/** The felt before the roll-off. @param {MatchFelt} felt @returns {MatchFelt} */
export function blank(felt) {
  const pool = felt.sides.reduce((sum, side) => sum + side.pool + side.staked, 0) / 2;
  const sides = felt.sides.map((side) => ({
    ...side,
    pool,
    staked: 0,
    proxies: 0,
    successes: 0,
    reads: [],
    dice: null,
  }));
  return {
    ...felt,
    sides,
    hand: 0,
    lead: null,
    cup: false,
    showdown: null,
    scene: "",
    settlement: "",
    winner: null,
    ending: "",
  };
}

/** Both dice tumble, and only once they have settled is the higher marked. @param {MatchFelt} felt @param {Dice[]} dice @param {Hold} hold */
function tumble(felt, dice, hold) {
  Object.assign(felt, { roll: `${felt.roll}+`, cup: false, showdown: null, scene: "" });
  for (const [player, side] of felt.sides.entries()) side.dice = { ...dice[player], scored: false };
  hold("dice", 850);
  for (const [player, side] of felt.sides.entries()) side.dice = dice[player];
}

/** @type {Record<string, (game: Game<MatchFelt>, data: any, hold: Hold, end: Game<MatchFelt>) => void>} */
export const PLAY = {
  roll_off(game, { dice }, hold) {
    game.headline = "High card";
    tumble(game.felt, dice, hold);
    hold("count", 600);
  },

  hand({ felt }, { hand, lead }, hold, end) {
    Object.assign(felt, { hand, lead });
    for (const side of felt.sides)
      Object.assign(side, { successes: end.felt.secret ? null : 0, reads: [] });
    if (!felt.showdown) hold("card", 500);
  },

  roll(game, { reader, dice, successes }, hold) {
    const { felt, names } = game;
    const wasSecret = felt.sides[0].successes === null || felt.secret;
    game.headline = wasSecret
      ? "The rolls are shown"
      : `${names[reader]} tries to read ${names[1 - reader]}`;
    tumble(felt, dice, hold);
    for (const [player, side] of felt.sides.entries()) side.successes = successes[player];
    hold("success", 600);
  },

  secret_roll(game, { reader }, hold) {
    const { felt, names } = game;
    game.headline = `${names[reader]} tries to read ${names[1 - reader]}`;
    Object.assign(felt, { roll: `${felt.roll}+`, cup: true, showdown: null });
    hold("dice", 900);
  },

  wager(game, { player, staked, proxies }, hold) {
    const side = game.felt.sides[player];
    game.headline = `${side.name} stakes ${staked + proxies}`;
    Object.assign(side, { pool: side.pool + side.staked - staked, staked, proxies });
    hold("coins", 550);
  },

  showdown(game, { showdown, pools }, hold) {
    const { felt } = game;
    game.headline = "The showdown…";
    felt.scene = "";
    hold("breath", 600);
    // The loser's cards turn first.
    const cards = [];
    const names = [];
    for (const player of showdown.winner === 0 ? [1, 0] : [0, 1]) {
      cards[player] = showdown.cards[player];
      names[player] = showdown.names[player];
      felt.showdown = { ...showdown, cards, names, winner: null, result: "" };
      hold("hole", 950);
    }
    felt.showdown = showdown;
    for (const [player, side] of felt.sides.entries())
      Object.assign(side, { pool: pools[player], staked: 0, proxies: 0, dice: null });
    hold("pot", 1100);
  },

  match_won({ felt }, { winner }, hold) {
    felt.winner = winner;
    hold("full", 300);
  },
};
