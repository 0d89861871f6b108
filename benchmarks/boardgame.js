// The load benchmark's peer: the least game that boardgame.io can serve.
// It is kept in the PostgreSQL database at DATABASE, or with none in memory.
const { Server } = require("boardgame.io/server");
const { PostgresStore } = require("bgio-postgres");

const hit = ({ G, random }) => {
  G.hand = [...G.hand.slice(-3), random.Die(13)];
};
const game = { name: "cards", setup: () => ({ hand: [] }), moves: { hit }, turn: { maxMoves: 1 } };
const address = process.env.DATABASE;
const db = address ? new PostgresStore(address, { logging: false }) : undefined;
const port = { port: Number(process.argv[2]), host: "127.0.0.1" };

Server({ games: [game], origins: false, db }).run({ port });
