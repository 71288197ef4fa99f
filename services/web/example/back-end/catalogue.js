// The game's own cards. Plaza never sees this list: it hears an `item` and a kind, and only when a card is shown.

/** @typedef {{ item: string, name: string, kind: string, price: number, picture: string }} Card */

/** Rows of pixels: `#` is the outline, and `o` the fill. */
const SUBJECTS = {
  Kite: "...#... ..#o#.. .#ooo#. #ooooo# .#ooo#. ..#o#.. ...#... ....#.. ..##...",
  Acorn: "...#... .#####. ####### ####### .#ooo#. .#ooo#. .#ooo#. ..#o#.. ...#...",
  Lantern: "..###.. ..#.#.. .#####. .#ooo#. .#o#o#. .#o#o#. .#ooo#. .#####. ..###..",
  Sailboat: "...#... ...##.. ...#o#. ...#oo# ...#### ...#... ####### #ooooo# .#####.",
};

/** Each `kind` is one of the town's, which is what its townspeople go by. */
const FINISHES = [
  { kind: "common", word: "Plain", price: 1, paper: "#dfe7ee", fill: "#7fb3e6" },
  { kind: "vintage", word: "Old", price: 3, paper: "#ecd9ae", fill: "#c98a4b" },
  { kind: "holo", word: "Shining", price: 5, paper: "#cdb8ff", fill: "#ffe66d" },
];

/** @param {string} rows @param {{ paper: string, fill: string }} finish */
function draw(rows, { paper, fill }) {
  const ink = "#33283f";
  const pixels = rows.split(" ").flatMap((row, y) =>
    [...row].map((pixel, x) => {
      const colour = { "#": ink, o: fill }[pixel];
      return colour ? `<rect x="${x + 3}" y="${y + 4}" width="1" height="1" fill="${colour}"/>` : "";
    }),
  );
  const card = `<rect x=".5" y=".5" width="12" height="16" fill="${paper}" stroke="${ink}"/>`;
  const size = 'width="78" height="102" viewBox="0 0 13 17" shape-rendering="crispEdges"';
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size}>${card}${pixels.join("")}</svg>`;
}

/** @type {Card[]} */
export const catalogue = FINISHES.flatMap(({ kind, word, price, ...finish }) =>
  Object.entries(SUBJECTS).map(([subject, rows]) => ({
    item: `${kind}-${subject.toLowerCase()}`,
    name: `${word} ${subject}`,
    kind,
    price,
    picture: draw(rows, finish),
  })),
);
