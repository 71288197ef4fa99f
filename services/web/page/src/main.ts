import { retryDelay } from "../../sdk/src/connection.js";
import { artUrl, fetchTown, type Options, Plaza, randomFigure, type TownView } from "../../sdk/src/index.js";
import { PROFILE_KEY, ProfileStore } from "../../sdk/src/profile.js";
import { claimTab, ifAllowed, storage } from "./device.js";
import { loadRenderer } from "./draw/renderer";
import type { Renderer } from "./draw/scene";
import { readFlags } from "./flags.js";
import { Game } from "./game.js";
import type { Page } from "./page.js";
import "./style/plaza.css";
import { dropCurtain } from "./ui/curtain.js";
import { byId, el } from "./ui/dom.js";
import { Sheet } from "./ui/sheet.js";

const FIRST_WORD_MS = 3_000;
const server = new URL(".", location.href).href;

async function findTown(lang: string | undefined): Promise<TownView> {
  for (let attempts = 0; ; attempts++) {
    try {
      return await fetchTown(server, { lang });
    } catch {
      dropCurtain({ title: "Plaza", text: "The town is out of reach just now. Trying again…" });
      await new Promise((done) => setTimeout(done, retryDelay(attempts, Math.random())));
    }
  }
}

/** Each town gets a canvas of its own, so the old one stays in view until the new art is in. */
async function loadArt(town: TownView): Promise<Renderer> {
  const canvas = el("canvas", { ariaHidden: "true" });
  const art = await loadRenderer(canvas, town, (path) => artUrl(server, town, path));
  byId("world").replaceChildren(canvas);
  return art;
}

/** Until the server answers, the day-part is unknown, and night would open with a flash of day. */
function firstWord(plaza: Plaza): Promise<unknown> {
  return new Promise((done) => {
    plaza.on("status", done);
    setTimeout(done, plaza.status === "connecting" ? FIRST_WORD_MS : 0);
  });
}

async function start(): Promise<void> {
  const flags = readFlags(new URL(location.href));
  const lang = flags.options.lang ?? navigator.language;
  const [town, tab] = await Promise.all([findTown(lang), claimTab()]);
  const art = await loadArt(town);

  const figureKey = `plaza.figure.${tab}`;
  const remember = (figure: string): void => void ifAllowed(() => storage.setItem(figureKey, figure));
  const figure = ifAllowed(() => storage.getItem(figureKey)) ?? randomFigure(town);
  remember(figure);

  // A further tab is a further collector, with the same hides and line book.
  const guest = tab === 1 ? undefined : `${new ProfileStore(storage).current.guest.slice(0, 56)}-${tab}`;
  const options: Options = { ...flags.options, lang, figure, guest, storage };
  const plaza = new Plaza(server, town, options);
  await firstWord(plaza);
  const page: Page = {
    plaza,
    art,
    sheet: new Sheet(),
    wear(figure) {
      plaza.dress(figure);
      remember(figure);
    },
  };
  const game = new Game(page, flags.level);
  plaza.on("town", (town) => void loadArt(town).then((art) => game.redecorate(art)));

  for (const name of ["online", "pageshow"]) addEventListener(name, () => plaza.wake());
  addEventListener("storage", ({ key }) => key?.startsWith(PROFILE_KEY) && plaza.wake());
  document.addEventListener("visibilitychange", () => document.hidden || plaza.wake());
  if (flags.debug) Object.assign(globalThis, { plaza, game });
}

start().catch((error: unknown) => {
  console.error(error);
  dropCurtain({ title: "Something is wrong", text: error instanceof Error ? error.message : String(error) });
});
