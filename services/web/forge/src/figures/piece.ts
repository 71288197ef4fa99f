// Kinds of piece, each of which can paint itself in any pose.

import { CLEAR, WOOD, type Colour } from "../kit/palette";
import { Picture, typed } from "../kit/picture";
import { BASE, GREYS, OUTLINE, outlineOf, SHADE } from "./inks";
import { FRAME, MARGIN, type Face, type Pose, type Side } from "./poses";

export type Piece = (pose: Pose) => Picture;

/** A picture centred on the body, and the row of the frame where it starts. */
export type Drawn = [top: number, text: string];
export type Views = Partial<Record<Side, Drawn>>;

export const blank = (): Picture => new Picture(FRAME.width, FRAME.height);

function centred([top, text]: Drawn, sink: number): Picture {
  const picture = typed(text, GREYS);
  return blank().put(picture, (FRAME.width - picture.width) / 2, top + sink);
}

export function together(...pieces: Piece[]): Piece {
  return (pose) => pieces.reduce((whole, piece) => whole.put(piece(pose), 0, 0), blank());
}

const HEAD_TOP = `
    ....11111111....
    ...1333333331...
    ..133333333331..
    ..133333333331..
    ..133333333331..
    ..133333333331..`;
const CHIN = "....11111111....";
const FACES: Record<Face, string> = {
  open: `
    .133WK3333KW331.
    .123WK3333KW321.
    ..155333333551..
    ...1233333321...`,
  calling: `
    .133WK3333KW331.
    .123WK3333KW321.
    ..155331133551..
    ...1233223321...`,
  glad: `
    .1333K3333K3331.
    .123K3K33K3K321.
    ..155331133551..
    ...1233223321...`,
  amazed: `
    .133WKW33WKW331.
    .123WKW33WKW321.
    ..133331133331..
    ...1233113321...`,
  shut: `
    .13333333333331.
    .123KKK33KKK321.
    ..155333333551..
    ...1233333321...`,
};
const PROFILE = `
  ..1333333WK331..
  ..1333233WK331..
  ..133223553331..
  ...1233333321...`;
const NAPE = `
  .13333333333331.
  .12333333333321.
  ..123333333321..
  ...1222222221...`;

function facing(pose: Pose, paint: (side: Side) => Picture): Picture {
  return pose.head.side === "left" ? paint("right").mirrored() : paint(pose.head.side);
}

const head: Piece = (pose) =>
  facing(pose, (side) => {
    const face = { toward: FACES[pose.head.face], right: PROFILE, away: NAPE }[side];
    return centred([8, `${HEAD_TOP} ${face} ${CHIN}`], pose.head.sink);
  });

const isArm = (pose: Pose, x: number, y: number): boolean => "SFH".includes(pose.at(x, y)?.letter.toUpperCase() ?? "-");

type Tones = [outline: Colour, shade: Colour, base: Colour];
const DYED: Tones = [OUTLINE, SHADE, BASE];
export const LEATHER: Tones = [WOOD[0], WOOD[1], WOOD[2]];

/** Covers the body's parts with these letters (see poses.ts), wherever the head does not hide them. */
export function covering(letters: string, tones = DYED): Piece {
  return (pose) => {
    const hidden = head(pose);
    return blank().fill((x, y) => {
      const part = pose.at(x, y);
      if (!part || hidden.get(x, y) || !letters.includes(part.letter.toUpperCase())) return CLEAR;
      return tones[part.edge ? 0 : letters.includes(part.letter) ? 2 : 1];
    });
  };
}

/** Drawn on the torso, under the arms and the head, and never below the ground. It brings its own outline. */
export function onTorso(views: Views): Piece {
  return (pose) => {
    const view = views[pose.side];
    if (!view) return blank();
    const hidden = head(pose);
    const covered = (x: number, y: number): boolean =>
      isArm(pose, x, y) || (pose.sink > 1 && /o/i.test(pose.at(x, y)?.letter ?? ""));
    return centred(view, pose.sink).map((colour, x, y) =>
      hidden.get(x, y) || covered(x, y) || y >= FRAME.foot ? CLEAR : colour,
    );
  };
}

/** Drawn on the head, and turning with it. It is outlined here, except across the face. */
export function onHead(views: Views, outline: "around" | "all" | "none" = "around"): Piece {
  return (pose) => {
    const skin = head(pose);
    const fill = facing(pose, (side) => (views[side] ? centred(views[side], pose.head.sink) : blank()));
    return (outline === "none" ? fill : fill.outlined(outlineOf)).map((colour, x, y) => {
      const raisedArm = y < 19 + pose.sink && isArm(pose, x, y) && !skin.get(x, y);
      const onFace = skin.get(x, y) && skin.get(x, y) !== OUTLINE && !fill.get(x, y);
      return raisedArm || (onFace && outline === "around") ? CLEAR : colour;
    });
  };
}

/** Carried with its top centre at the hand. */
export function inHand(text: string): Piece {
  const picture = typed(text, GREYS).edged();
  return ({ hand: [x, y], side }) => {
    const out = side === "right" ? 0 : x < 8 ? -1 : 1;
    const held = blank().put(
      picture,
      MARGIN + x + out - (picture.width >> 1),
      Math.min(y - 1, FRAME.foot + 1 - picture.height),
    );
    return side === "away" ? held.mirrored() : held;
  };
}

export const skin: Piece = together(covering("SFHULO"), head);
