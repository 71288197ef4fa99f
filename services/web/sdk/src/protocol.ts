// Generated from the Rust types: PLAZA_UPDATE=1 cargo test -p plaza-protocol

/**
 * Unix time in milliseconds, as the server reckons it.
 */
export type ServerMs = number;

/**
 * A collector's small number within one room.
 */
export type Seat = number;

/**
 * A line of the town's book. An id never changes meaning.
 */
export type LineId = number;

/**
 * Rises whenever the server overrules a client's idea of its own tile.
 */
export type Epoch = number;

/**
 * A collector's public id: a keyed hash, never the guest key or the token's subject.
 */
export type CollectorId = string;

/**
 * A square of the map: x to the right, y down. On the wire it is `[x, y]`.
 */
export type Tile = [number, number];

export type Facing = "up" | "right" | "down" | "left";

export type DayPart = "morning" | "day" | "evening" | "night";

export type FromClient = { "t": "hello" } & Hello | { "t": "move", x: number, y: number, run?: boolean,
/**
 * Sent as the step begins, not when it is completed.
 */
early?: boolean, epoch?: Epoch, } | { "t": "face", facing: Facing, } | { "t": "enter", door: string, epoch?: Epoch, } | { "t": "say", line: LineId, } | { "t": "emote", emote: string, } | { "t": "show", card: string, to: string,
/**
 * Proof, signed by the game's back end, that the sender owns one of the game's own cards.
 */
pass?: Private, } | { "t": "dress", figure: string, } | { "t": "hide", ids: HideList, } | { "t": "report", id: Private, reason: string, } | { "t": "ping", n?: number, };

export type Hello = { guest?: Private, token?: Private, zone?: string, room?: string, lang?: string, figure?: string, door?: string, returning?: boolean, hidden?: HideList,
/**
 * Hides work both ways: the server sends neither collector anything of the other.
 */
mutual?: boolean,
/**
 * What the client understands, such as `maps`. Unknown words are ignored.
 */
can?: Array<string>,
/**
 * The `book` that came with the lines which the client has. If they are current, it is not sent them again.
 */
book?: string, age?: Age, underage?: boolean, communication_restricted?: boolean, multiplayer_restricted?: boolean, };

/**
 * What the host app knows of a collector's age and parental settings.
 */
export type Signals = { age?: Age, underage?: boolean, communication_restricted?: boolean, multiplayer_restricted?: boolean, };

export type Age = "under_13" | "13_to_15" | "16_plus";

/**
 * Text that must never reach a log: its `Debug` prints nothing of it.
 */
export type Private = string;

/**
 * The collectors whom someone has hidden. Its `Debug` prints nothing of it.
 */
export type HideList = Array<CollectorId>;

export type ToClient = { "t": "welcome" } & Welcome | { "t": "roster" } & Roster | { "t": "joined", collector: Collector, at: ServerMs, } | { "t": "left", seat: Seat, at: ServerMs, } | { "t": "moved", clock: ServerMs, moves: Array<Step>, } | { "t": "faced", seat: Seat, facing: Facing, at: ServerMs, } | { "t": "entered", seat: Seat,
/**
 * Null is the plaza.
 */
map: string | null, x: number, y: number, facing: Facing, at: ServerMs,
/**
 * Your own new epoch, if it is you.
 */
epoch?: Epoch, } | { "t": "idle", seat: Seat, idle: boolean, } | { "t": "dressed", seat: Seat, figure: string, } | { "t": "said", seat: Seat, line: LineId, at: ServerMs, } | { "t": "emoted", seat: Seat, emote: string, at: ServerMs, } | { "t": "shown", seat: Seat, card: string, to: string, at: ServerMs,
/**
 * A townsperson's answer.
 */
line?: LineId,
/**
 * The game's own id for the card, from a pass.
 */
item?: string, } | { "t": "reported", id: CollectorId, } | { "t": "muted", until: ServerMs, } | { "t": "notice", notice: string, text: string, } | { "t": "echoes", echoes: Array<Echo>, } | { "t": "lines", lines: Array<Line>, } | { "t": "day_part", day_part: DayPart, at: ServerMs, } | { "t": "occasions", occasions: Array<string>, at: ServerMs, } | { "t": "pong", n?: number, clock: ServerMs, } | { "t": "correct", x: number, y: number, epoch: Epoch, } | { "t": "refused", what: string, reason: Refusal, } | { "t": "bye", reason: Goodbye, retry: boolean,
/**
 * When a ban ends.
 */
until?: ServerMs,
/**
 * What was wrong with a token.
 */
detail?: TokenFault, } | TownEvent;

export type Welcome = { room: string, zone: string, clock: ServerMs, day_part: DayPart,
/**
 * Those in force. A server that knows of no occasions leaves it out.
 */
occasions?: Array<string>, seat: Seat, epoch: Epoch, chat: boolean, recorded: boolean, resumed: boolean,
/**
 * This is the room that `hello` asked for, though it has another name since they merged.
 */
renamed?: boolean,
/**
 * A report names both collectors and keeps what the reported one did.
 */
named_reports?: boolean,
/**
 * The town's version.
 */
town: string,
/**
 * Stands for the lines as they are now, in `hello`.
 */
book?: string,
/**
 * Empty if `hello` had this `book`.
 */
lines: Array<Line>, collectors: Array<Collector>, townspeople: Array<Whereabouts>, events: Array<TownEvent>, };

/**
 * Replaces a client's view of the others. Its own tile stands unless `epoch` rose.
 */
export type Roster = { room: string, seat: Seat, epoch: Epoch, collectors: Array<Collector>,
/**
 * The room's clock may have been put right, or this is another room. Earlier stamps no longer count.
 */
time?: TownTime, };

/**
 * All that a client draws by the clock, as in `welcome`.
 */
export type TownTime = { clock: ServerMs, day_part: DayPart, occasions?: Array<string>, townspeople: Array<Whereabouts>, events: Array<TownEvent>, };

export type Collector = { seat: Seat, id: CollectorId, handle: string, figure: string, x: number, y: number, facing: Facing, idle: boolean,
/**
 * From 2, for one who found their handle in use in this room. Show it after the handle.
 */
namesake?: number,
/**
 * The interior that `x` and `y` are in.
 */
map?: string, };

/**
 * `[seat, x, y, run, offset]`. The step ends at the message's `clock` plus `offset`.
 */
export type Step = [Seat, number, number, boolean, number];

/**
 * A replayed walk. It has no id field, so none can leak.
 */
export type Echo = { figure: string,
/**
 * `[x, y, ms]`: each tile, and when the step onto it ended.
 */
path: Array<[number, number, number]>, hour: ServerMs, };

/**
 * Why one message was turned down. The socket stays open.
 */
export type Refusal = "too_fast" | "unknown" | "not_allowed" | "malformed";

/**
 * Why the server closes a socket.
 */
export type Goodbye = "bad_hello" | "bad_identity" | "under_age" | "multiplayer_restricted" | "replaced" | "timeout" | "too_slow" | "too_big" | "flooding" | "full" | "restarting" | "too_fast" | "kicked" | "banned" | "age_required";

/**
 * Why a login was refused as `bad_identity`.
 */
export type TokenFault = "expired" | "not_yet_valid" | "bad_signature" | "bad_claim" | "not_accepted";

/**
 * The answer to `GET /v1/town`.
 */
export type TownView = { version: string, name: string,
/**
 * The closest that the town has to the language asked for.
 */
lang?: string, labels?: { [key in LabelKind]?: { [key in string]: string } },
/**
 * `#` is blocked and `.` is open.
 */
rows: Array<string>, arrival: Tile, doors: Array<Door>,
/**
 * The map's objects that are the host game's.
 */
objects?: Array<MapObject>, benches?: Array<Bench>, signs?: Array<Sign>, homes?: Array<Home>,
/**
 * The interiors. Everything above describes the plaza.
 */
maps?: Array<MapView>, townspeople: Array<Townsperson>,
/**
 * Stands for the lines as they are now, in `hello`.
 */
book?: string, lines: Array<Line>, emotes: Array<string>, cards: Array<string>, report_reasons: Array<string>, echo_figures: Array<string>,
/**
 * A figure is its layers, back to front, joined by `+`. A layer is `sprite` or `sprite.dye`.
 */
default_figure: string,
/**
 * Back to front.
 */
pieces: Array<Slot>, dyes: Array<Dye>, handle_words: HandleWords, drawing: Drawing, };

/**
 * One with neither `to` nor `out` is the host game's.
 */
export type Door = { name: string, x: number, y: number,
/**
 * The interior that it leads to. The door of the same name there leads back.
 */
to?: string,
/**
 * It leads to the plaza.
 */
out?: boolean, };

export type MapObject = { name: string, class: string, layer: string,
/**
 * The tile under its centre.
 */
x: number, y: number,
/**
 * In tiles.
 */
width: number, height: number, properties: { [key in string]: Property }, };

export type Property = boolean | number | string;

export type Townsperson = { id: string, handle: string, figure: string, kind: Kind,
/**
 * The card that they like to be shown, or `any`.
 */
wants: string, lines: PersonLines, };

export type Kind = "post" | "wander" | "round";

export type PersonLines = { greetings: Array<LineId>, ordinary: Array<LineId>,
/**
 * In step order, from step one. A retired line keeps its place here.
 */
ladder: Array<LineId>, liked: Array<LineId>, other: Array<LineId>, };

export type Line = { id: LineId, text: string,
/**
 * Null for townspeople's lines.
 */
branch: string | null, unlock: Unlock | null, };

export type Unlock = { townsperson: string, step: number, } | { level: number, };

/**
 * One layer of a collector's figure, and what it may be.
 */
export type Slot = { slot: string,
/**
 * Sprites, of which a figure wears one.
 */
names: Array<string>,
/**
 * Empty where the pieces are worn as drawn.
 */
dyes: Array<string>, optional: boolean, };

export type Dye = { name: string,
/**
 * `#rrggbb`
 */
colour: string, };

/**
 * A handle is one word of each list, with a space between.
 */
export type HandleWords = { first: Array<string>, second: Array<string>, };

export type LabelKind = "people" | "cards" | "emotes" | "reasons" | "slots" | "pieces" | "dyes" | "places";

/**
 * An interior. Its `Drawing`, less the sprites, is at `/v1/town/maps/NAME`.
 */
export type MapView = { name: string, rows: Array<string>, doors: Array<Door>, objects?: Array<MapObject>, benches?: Array<Bench>, signs?: Array<Sign>, homes?: Array<Home>, };

/**
 * An open tile. Whoever rests on it is drawn sitting.
 */
export type Bench = { x: number, y: number, facing: Facing, };

export type Sign = { name: string, x: number, y: number,
/**
 * What it says, in order.
 */
lines: Array<SignLine>, };

export type SignLine = { line: LineId,
/**
 * It is there only on this occasion.
 */
occasion?: string, };

/**
 * A private door, and the ids of the townspeople who go in at it.
 */
export type Home = { x: number, y: number, townspeople: Array<string>, };

/**
 * The answer to `GET /v1/quiet`.
 */
export type Quiet = { town: string, zone: string, clock: ServerMs, day_part: DayPart,
/**
 * Those in force.
 */
occasions?: Array<string>, townspeople: Array<Whereabouts>, events: Array<TownEvent>, until: ServerMs, };

/**
 * Where a townsperson is, as the plaza sees it. Mid-leg it is the last tile reached.
 */
export type Whereabouts = { id: string, out: boolean, x: number, y: number, facing: Facing,
/**
 * Where they are in an interior. On the plaza they are then not `out`, and at the door that leads there.
 */
inside?: Inside,
/**
 * When one who is behind a door, and on no map, comes out. It is left out if that is over two days off.
 */
until?: ServerMs, };

export type Inside = { map: string,
/**
 * False while they are behind one of that map's doors.
 */
out: boolean, x: number, y: number, };

/**
 * Something that a townsperson does. It is sent once, whole and ahead of `at`.
 * One with a `map` happens in that interior, and goes only to clients that can follow.
 */
export type TownEvent = { "t": "walk", id: string, from: Tile, path: Array<Tile>, at: ServerMs, map?: string, } | { "t": "turn", id: string, facing: Facing, at: ServerMs, map?: string, } | { "t": "remark", id: string, line: LineId, at: ServerMs, map?: string, } | { "t": "indoors", id: string, x: number, y: number, at: ServerMs, map?: string,
/**
 * As in `Whereabouts`. One who is passing to another map has none, and comes out there next.
 */
until?: ServerMs, } | { "t": "outdoors", id: string, x: number, y: number, at: ServerMs, map?: string, };

export type Drawing = { tile_size: number,
/**
 * `#rrggbb`, behind and around the map.
 */
background: string | null,
/**
 * Paths within the town's folder, each served at `/v1/town/art/PATH`.
 */
images: Array<string>,
/**
 * Each picture that the layers use. A cell or a stamp names one by its index plus one.
 */
tiles: Array<TileArt>,
/**
 * Which way a layer's cells are drawn, where that is not rightwards and down. It shows where pictures overlap.
 */
cell_order?: "right_up" | "left_down" | "left_up",
/**
 * The layers that show on a day with no occasion, back to front.
 */
layers: Array<Layer>, lights: Array<Light>,
/**
 * The others, back to front, each with how many of `layers` lie behind it.
 */
occasion_layers?: Array<[number, Layer]>, occasion_lights?: Array<Light>,
/**
 * By name, such as `moss_right_walk0`.
 */
frames: { [key in string]: Patch },
/**
 * By sprite. The entry `default` is always there, and serves the sprites that have none.
 */
sizes: { [key in string]: Size }, };

/**
 * `[image, x, y, width, height]`: a rectangle of an image.
 */
export type Patch = [number, number, number, number, number];

/**
 * In a cell it is drawn with its bottom left corner on the cell's, plus `offset`.
 */
export type TileArt = {
/**
 * Each picture and its milliseconds. A still tile has one.
 */
frames: Array<[Patch, number]>, offset: [number, number],
/**
 * In a cell, where that is not the size of its first picture.
 */
size?: [number, number],
/**
 * In a cell, its centre goes on the cell's instead.
 */
centred?: boolean,
/**
 * `#rrggbb`. Its pixels of this colour are not drawn.
 */
transparent?: string, };

export type Layer = { name: string, plane: Plane, opacity: number,
/**
 * `#rrggbb`, by which the colours of its pictures are multiplied.
 */
tint?: string, offset: [number, number],
/**
 * Row by row, or empty. Zero is no tile. The top three bits flip it: horizontally, vertically, diagonally.
 */
cells: Array<number>,
/**
 * Tile objects and image layers.
 */
stamps: Array<Stamp>,
/**
 * It shows only on this occasion or, with `!` before the name, only off it.
 */
occasion?: string, };

export type Plane = "ground" | "standing" | "above" | "glow";

/**
 * A picture placed freely. It turns about its bottom left corner, which is at `x`, `y`.
 */
export type Stamp = {
/**
 * As in a cell.
 */
tile: number, x: number, y: number, width: number, height: number,
/**
 * Degrees, clockwise.
 */
rotation: number,
/**
 * It multiplies the layer's.
 */
opacity?: number, };

/**
 * A pool of light after dark.
 */
export type Light = { x: number, y: number, radius: number, colour: string,
/**
 * As in a layer.
 */
occasion?: string, };

/**
 * How a sprite's frames stand in the world, whatever their resolution.
 */
export type Size = {
/**
 * In tiles.
 */
height: number,
/**
 * Where the feet are, as a share of the frame's height from its top.
 */
foot: number,
/**
 * The centre line, as a share of the frame's width from its left.
 */
centre: number, };

export const SEATS = 40;
export const WALK_STEP_MICROS = 266667;
export const RUN_STEP_MICROS = 133333;
export const RENDER_DELAY_MS = 350;
export const JITTER_MS = 80;
export const SAY_GAP_MS = 2000;
export const EMOTE_GAP_MS = 1000;
export const SHOW_GAP_MS = 1000;
export const SHOW_SAME_FIGURE_GAP_MS = 60000;
export const DRESS_GAP_MS = 1000;
export const HELLO_WITHIN_MS = 10000;
export const IDLE_AFTER_MS = 120000;
export const PING_WITHIN_MS = 240000;
export const SEAT_HOLD_MS = 10000;
export const INSIDE_HOLD_MS = 600000;
export const CLOSE_COMING_BACK = 4000;
export const CLOSE_GOING_INSIDE = 4001;
export const REPORTABLE_MS = 600000;
export const MESSAGE_BYTES_MAX = 32768;
export const NESTING_MAX = 8;
export const ID_CHARS_MAX = 22;
export const GUEST_CHARS_MIN = 16;
export const GUEST_CHARS_MAX = 64;
export const HIDDEN_MAX = 1000;
export const BLOCKED_MAX = 200;
export const POOL_CHARS_MAX = 32;
export const ITEM_CHARS_MAX = 32;
export const ECHOES = 8;
export const VISIT_MS_MAX = 60000;
export const VISIT_STEPS_MIN = 3;
export const ECHO_LIFE_MS = 604800000;
