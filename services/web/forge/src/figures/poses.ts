// The one body that every figure shares, in each pose. Clothes are painted onto its parts, so a new garment
// needs no frames of its own.

import { Picture, rowsOf } from "../kit/picture";

export const FRAME = { width: 24, height: 32, foot: 30 };
/** Places here and in the pieces are across a 16-pixel body, which starts this far into the frame. */
export const MARGIN = 4;

export type Side = "toward" | "right" | "away";
export type Face = "open" | "shut" | "glad" | "calling" | "amazed";

/** T torso, S sleeve, F forearm, H hand, P hips, U thigh, L shin, O shoe. A small letter is in shade. */
type Part = [x: number, y: number, text: string];

export interface Pose {
  /** The frame's name after the sprite's. */
  name: string;
  side: Side;
  /** How far the torso has sunk. */
  sink: number;
  head: { side: Side | "left"; sink: number; face: Face };
  /** Each pixel's letter, and whether it is the outline of that part. */
  at(x: number, y: number): { letter: string; edge: boolean } | undefined;
  /** The hand that carries things. */
  hand: [number, number];
}

const EDGE = 0x100;

function pose(name: string, side: Side, sink: number, parts: Part[], head: Partial<Pose["head"]> = {}): Pose {
  const letters = new Picture(FRAME.width, FRAME.height);
  let hand: Pose["hand"] = [0, 0];
  for (const [left, top, text] of parts) {
    const rows = rowsOf(text);
    const part = new Picture(FRAME.width, FRAME.height).rect(
      left + MARGIN,
      top,
      rows[0].length,
      rows.length,
      (x, y) => {
        if (rows[y][x] === "H") hand = [left + x, top + y];
        return rows[y][x] === "." ? 0 : rows[y].charCodeAt(x);
      },
    );
    // Over the chest an arm casts a shade: an outline there would leave nothing of the garment.
    const overChest = (x: number, y: number): boolean =>
      !part.get(x, y) && "Tt".includes(String.fromCharCode(letters.get(x, y)));
    const outlined = part.outlined((letter) => letter | EDGE);
    letters.put(
      outlined.map((letter, x, y) => (letter && overChest(x, y) ? "t".charCodeAt(0) : letter)),
      0,
      0,
    );
  }
  const at: Pose["at"] = (x, y) => {
    const code = letters.get(x, y);
    return code ? { letter: String.fromCharCode(code & 0xff), edge: code >= EDGE } : undefined;
  };
  return { name: `${side}_${name}`, side, sink, head: { side, sink, face: "open", ...head }, at, hand };
}

const across = ([x, y, text]: Part): Part => {
  const rows = rowsOf(text);
  return [16 - x - rows[0].length, y, rows.map((row) => [...row].reverse().join("")).join(" ")];
};
const down = ([x, y, text]: Part, by: number): Part => [x, y + by, text];
const both = (part: Part): Part[] => [across(part), part];

const CHEST = "tTTTTt TTTTTt TTTTTt TTTTTt TTTTtt";
const TRUNK: Part = [5, 19, `${CHEST} PPPPPp PPPPPp UU..Uu LL..Ll OO..Oo`];
const STEP: Part = [5, 20, `${CHEST} PPPPPp UU..uu LL..oo OO....`];
const SEATED: Part = [5, 22, `${CHEST} PPPPPp`];
const ARM: Part = [12, 20, "S. Ss Ff HH"];
const ARM_BEHIND: Part = [12, 21, "S. Ff HH"];
const ARM_AHEAD: Part = [12, 21, "S. Ss Ff HH"];
const ARM_UP: Part = [11, 14, "....HH ....HH ....Ff ...FFf ..SSf. SSSs.. Ss...."];
const ARM_OUT: Part = [11, 16, ".....HH ....FHH ...FFf. SSSSf.. SSs...."];
const ARM_FOLDED: Part = [9, 20, "..SS HFFs"];

const PROFILE = "tTTTTt TTTTTT TTTTTT TTTTTT tTTTTt";
const SIDE_TRUNK: Part = [5, 19, `${PROFILE} PPPPPP pPPPPp .uUUu. .lLLl. .OOOOO`];
const pad = (text: string): string =>
  rowsOf(text)
    .map((row) => `..${row}..`)
    .join(" ");
const SIDE_PASS: Part = [3, 19, `${pad(`${PROFILE} PPPPPP pPPPPp`)} ..uuUUu... ..ooLLl... ....OOOO..`];
const SIDE_STRIDES = ["..uuu.UUU. .oll...LL. .oo....OOO", "..UUU.uuu. .OLL...ll. .OO....ooo"].map((legs): Part => [
  3,
  20,
  `${pad(`${PROFILE} PPPPPP`)} ${legs}`,
]);
const SIDE_ARM: Part = [7, 20, "SS SS FF HH"];
const SIDE_ARM_BACK: Part = [4, 21, "..SS .FSS HFF. HH.."];
const SIDE_ARM_FORWARD: Part = [8, 21, "SS... SSFHH ..FHH"];

function frontOrBack(side: Side): Pose[] {
  const stood = [...both(ARM), TRUNK];
  return [
    pose("idle0", side, 0, stood),
    pose("idle1", side, 0, stood, { side: "left" }),
    pose("idle2", side, 0, stood, { side: "right" }),
    pose("walk0", side, 1, [across(ARM_BEHIND), ARM_AHEAD, STEP]),
    pose("walk1", side, 0, stood),
    pose("walk2", side, 1, [across(ARM_AHEAD), ARM_BEHIND, across(STEP)]),
    pose("walk3", side, 0, stood),
  ];
}

const seated = [...both(down(ARM, 3)), SEATED, ...both([10, 27, "OO Oo"])];

/** On a seat: hands on the knees, and shoes clear of the ground. */
const LAP: Part = [4, 20, `${CHEST.replace(/\S+/g, ".$&.")} UUUPpUUu`];
const ARM_RESTING: Part = [10, 21, "..S. ..Ss HHFf"];
const SIDE_LAP: Part = [5, 20, `${PROFILE.replace(/\S+/g, "$&....")} PPPUUUUL.. .pPuuuLLOO ......lOOo`];

export const POSES: Pose[] = [
  ...frontOrBack("toward"),
  ...frontOrBack("away"),
  pose("idle0", "right", 0, [SIDE_TRUNK, SIDE_ARM]),
  pose("idle1", "right", 0, [SIDE_TRUNK, SIDE_ARM], { side: "toward" }),
  pose("walk0", "right", 1, [[11, 22, "fh .h"], SIDE_STRIDES[0], SIDE_ARM_BACK]),
  pose("walk1", "right", 0, [SIDE_PASS, SIDE_ARM]),
  pose("walk2", "right", 1, [[3, 22, "hf h."], SIDE_STRIDES[1], SIDE_ARM_FORWARD]),
  pose("walk3", "right", 0, [SIDE_PASS, SIDE_ARM]),
  pose("reach0", "toward", 0, [ARM_UP, across(ARM), TRUNK], { face: "calling" }),
  pose("reach1", "toward", 0, [ARM_OUT, across(ARM), TRUNK], { face: "calling" }),
  pose("cheer0", "toward", 0, [...both(ARM_UP), TRUNK], { face: "glad" }),
  pose("cheer1", "toward", 0, [...both(ARM_OUT), TRUNK], { face: "glad" }),
  pose("jump0", "toward", 0, [...both(ARM_OUT), TRUNK], { face: "amazed" }),
  pose("land0", "toward", 0, [TRUNK, ...both(down(ARM_FOLDED, 1))], { face: "glad" }),
  pose("land1", "toward", 0, [TRUNK, ...both(down(ARM_FOLDED, 1))], { face: "glad", sink: 1 }),
  pose("sit0", "toward", 1, [LAP, ...both([10, 26, "OOO OOo"]), ...both(ARM_RESTING)]),
  pose("sit0", "away", 1, [...both(down(ARM, 1)), [4, 20, `${CHEST.replace(/\S+/g, ".$&.")} PPPPPPPp pPPPPPpp`]]),
  pose("sit0", "right", 1, [SIDE_LAP, down(SIDE_ARM_FORWARD, 1)]),
  pose("crouch0", "toward", 3, seated, { face: "shut" }),
  pose("crouch1", "toward", 3, seated, { face: "shut", sink: 4 }),
];
