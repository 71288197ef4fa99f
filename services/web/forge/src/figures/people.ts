// The eight townspeople and the four echoes: collectors' pieces, dyed here, with a few that are theirs alone.

import { BODY, BOTTOMS, EXTRAS, STRAW_HAT, TOPS } from "./clothes";
import { HAIR } from "./hair";
import { dye, DYES } from "./inks";
import { covering, inHand, onHead, onTorso, together, type Drawn, type Piece } from "./piece";

const { shell, peach, honey, amber, clay, umber, coal, cocoa, ginger, silver } = DYES;
const { cherry, lemon, fern, lagoon, denim, violet, rose, cream, slate, tangerine, sky } = DYES;

function dressed(...layers: [Piece, string][]): Piece {
  return together(
    ...layers.map(
      ([piece, colour]): Piece =>
        (pose) =>
          dye(piece(pose), colour),
    ),
  );
}

const hat = (view: Drawn, right = view): Piece => onHead({ toward: view, away: view, right }, "all");

const apron = onTorso({
  toward: [
    19,
    `
    ..3..3..
    ..3443..
    ..3333..
    .333332.
    .322232.
    13333321
    13333321
    .111111.`,
  ],
  away: [19, `.3....3. ..3..3.. ...33... ..4..4.. .334433.`],
  right: [
    19,
    `
    .....3..
    ......3.
    ......3.
    ......3.
    ..33333.
    .....331
    .....321
    .....11.`,
  ],
});

const bib = onTorso({
  toward: [19, ".3..3. .Y33Y. .3333. 332233 333332"],
  away: [19, ".3..3. .3..3. ..33.. 333333 333332"],
  right: [19, "....3. ....3Y ....33 .33333 .33333"],
});

const whiskers = onHead({
  toward: [
    12,
    `
      ..3.44....44.2..
      .33..........22.
      .3............2.
      ................
      ...3344334432...
      ...3443223332...
      ....34333332....
      .....333322.....
      .......32.......`,
  ],
  right: [
    11,
    `
      ..333...........
      ..3333....444...
      ..3333..........
      ..233...........
      ..222...........
      .......3344444..
      .......3443322..
      ........343332..
      .........3332...`,
  ],
  away: [
    12,
    `
    ..3..........2..
    .33433333333322.
    .33333333333222.
    ..233333333222..
    ...2222222222...`,
  ],
});

const rainbow = onHead(
  {
    toward: [8, `...RRYYGGBBVV... ..RrYyGgBbVvvv..`],
    away: [8, `...VVBBGGYYRR... ..vVvBbGgYyRrr..`],
    right: [
      7,
      `
      ........RR......
      ........YY......
      .......GG.......
      .......BB.......
      ......VV........`,
    ],
  },
  "none",
);

const starHat = hat([
  1,
  `
    .............332....
    ...........33322YF..
    .........34332..Yy..
    ........343332......
    .......3433F332.....
    ......343FFFFF32....
    .....33333F3F3322...
    .....YYYYYYYYyyyz...
    ..3444333333333332..
    .333333333333332222.`,
]);

const sunrise: Drawn = [
  5,
  `
  ...Y...FF...Y...
  ....Y.FYYy.y....
  .....FYYYYy.....
  ...YYYYYYyyyy...
  ..Yy........yz..`,
];
const tiara = onHead(
  {
    toward: sunrise,
    away: sunrise,
    right: [
      5,
      `
      ......Y..F..Y...
      .......YFYYy....
      .......FYYYy....
      ......YYYYyy....
      ....YYy.........`,
    ],
  },
  "around",
);

const sash = onTorso({
  toward: [19, "43.... 343... .343.. ..343. ...3W3 ....32"],
  away: [19, "....34 ...343 ..343. .343.. 343..."],
  right: [19, "...43. ....43 ....43 .....3"],
});

const rainHat = hat([
  6,
  `
    ......334433......
    ....3344333332....
    ....3433333332....
    ...322222222222...
    ..34444333333332..
    .3333333333333222.`,
]);

const kerchief = onHead(
  {
    toward: [
      6,
      `
      .....333333.....
      ...33W3333W32...
      ..3333W3333332..
      ..3W3333W33W22..
      ..22........22..`,
    ],
    right: [
      6,
      `
        .....333333.....
        ...33W3333W32...
        ..3333W333332...
        ..3W3333W22.....
        3.3333322.......
        333W322.........
        .2222...........`,
    ],
    away: [
      6,
      `
        .....333333.....
        ...33W3333W32...
        ..3333W3333332..
        ..3W3333W33W22..
        ..33333333332...
        ...23W333W22....
        .....23322......
        ....33.22.32....`,
    ],
  },
  "all",
);

const sprig = hat([
  2,
  `
  ...........GG.G.
  ...........GGGGg
  ............gG..
  ............d...`,
]);

export const TOWNSPEOPLE: Record<string, Piece> = {
  moss: dressed(
    [BODY, peach],
    [BOTTOMS.trousers, cocoa],
    [covering("TSF"), cream],
    [apron, "#3f8f58"],
    [whiskers, "#eceaf0"],
    [EXTRAS.glasses, "#e4a93c"],
  ),
  prism: dressed(
    [BODY, clay],
    [BOTTOMS.boots, violet],
    [TOPS.jacket, violet],
    [HAIR.bunches, "#eadcff"],
    [rainbow, cream],
    [inHand("WWWW WABW WPVW WYTW WWWW"), cream],
  ),
  comet: dressed(
    [BODY, amber],
    [BOTTOMS.boots, coal],
    [TOPS.coat, "#3f4a9e"],
    [HAIR.bob, silver],
    [starHat, "#3f4a9e"],
    [inHand("..z.. .zzz. zYFYz zFWFz zYFYz .zzz."), cream],
  ),
  dawn: dressed(
    [BODY, shell],
    [BOTTOMS.trousers, cream],
    [TOPS.coat, "#f07a6a"],
    [sash, lemon],
    [HAIR.ponytail, coal],
    [tiara, cream],
  ),
  pebble: dressed(
    [BODY, umber],
    [BOTTOMS.boots, sky],
    [TOPS.coat, lemon],
    [HAIR.crop, coal],
    [rainHat, lemon],
    [covering("LO"), sky],
  ),
  maple: dressed(
    [BODY, peach],
    [BOTTOMS.skirt, cocoa],
    [TOPS.dress, tangerine],
    [apron, cream],
    [HAIR.braids, ginger],
    [kerchief, cherry],
  ),
  clover: dressed(
    [BODY, honey],
    [BOTTOMS.boots, denim],
    [TOPS.tee, fern],
    [bib, denim],
    [HAIR.bob, cocoa],
    [hat([5, STRAW_HAT]), fern],
    [sprig, fern],
    [inHand(".ss...S s..s.Ss SSSSss. SSSse.. sssee.."), cream],
  ),
  juniper: dressed(
    [BODY, clay],
    [BOTTOMS.trousers, slate],
    [TOPS.stripes, lagoon],
    [HAIR.long, coal],
    [EXTRAS.beret, lagoon],
    [EXTRAS.scarf, rose],
    [inHand("xrrrW xrYrW xrrrW xrrrW xxxxw"), cream],
  ),
};

/** In muted colours that no collector can wear, so that none is taken for somebody. */
function plain(colour: string, hair: Piece, top: Piece): Piece {
  return dressed([BODY, "#eccfb4"], [BOTTOMS.trousers, "#9aa0b8"], [top, colour], [hair, "#b79c8a"]);
}

export const ECHOES: Record<string, Piece> = {
  echo_a: plain("#a9c3e6", HAIR.crop, covering("TSF")),
  echo_b: plain("#cdb6e2", HAIR.bob, covering("TSF")),
  echo_c: plain("#a9d6c6", HAIR.curls, covering("TS")),
  echo_d: plain("#e9bcbc", HAIR.bun, covering("TS")),
};
