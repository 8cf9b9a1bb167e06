// The least that a game can be. Longer matches slow boardgame.io down, so each has 100 moves.
module.exports = {
  name: "count",
  setup: () => ({ moves: 0 }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: { step: { move: ({ G }) => void (G.moves += 1), client: false } },
  endIf: ({ G }) => G.moves >= 100 || undefined,
};
