import { nameOf, type Plaza, type TokenFault } from "../../../sdk/src/index.js";
import { type Page, touchScreen } from "../page.js";
import { type Curtain, dropCurtain, raiseCurtain } from "./curtain.js";
import { byId, fitted, titled } from "./dom.js";
import { toast } from "./notices.js";
import { whenIs } from "./time.js";

/** A server that says it is restarting is usually back by then, and needs no mention. */
const RESTART_GRACE_MS = 2_000;
const FROM_THE_GAME = "Open it from your game again.";
const GATE: Partial<Record<TokenFault, string>> = {
  expired: `Your ticket to the plaza has run out. ${FROM_THE_GAME}`,
  not_yet_valid: "Your ticket to the plaza is not ready yet. Wait a little, then try again.",
};

function banner({ status, reason }: Plaza): string {
  if (status === "quiet") return "The plaza is quiet: just you and the townspeople.";
  if (status !== "connecting" && status !== "reconnecting") return "";
  if (reason === "full") return "The plaza is full. Waiting for a place…";
  return status === "connecting" ? "Connecting…" : "Reconnecting…";
}

function inside({ plaza, options: { doors = {} } }: Page): Curtain {
  const door = plaza.door?.name ?? "inside";
  const title = titled(door);
  if (Object.hasOwn(doors, door)) return { title, text: "You have stepped inside." };
  const way = { label: "Step back out", go: () => plaza.rejoin() };
  return { title, text: "It is warm and still in here. Rest a moment, and step back out when you like.", way };
}

function ending(plaza: Plaza): Curtain {
  const again = (label: string): Curtain["way"] => ({ label, go: () => plaza.rejoin() });
  switch (plaza.reason) {
    case "under_age":
      return {
        title: `Hello, ${plaza.you.handle}!`,
        text: "That is your very own collector's name. The plaza is for collectors of 13 and up, and it will be here when you are older.",
      };
    case "replaced":
      return {
        title: "You are here twice",
        text: "You joined the plaza from another window.",
        way: again("Play here"),
      };
    case "kicked":
      return {
        title: "Time for a little break",
        text: "The people who look after the plaza have asked you to step out. Come back when you are ready to play kindly.",
        way: again("Come back"),
      };
    case "banned":
      return {
        title: "Time for a break",
        text: `The people who look after the plaza have asked you to stay away ${plaza.bannedUntil ? `until ${whenIs(plaza.bannedUntil)}` : "for a while"}. If that seems wrong, ask a grown-up to get in touch. The privacy notice says how.`,
        way: again("Try the gate"),
      };
    case "age_required":
      return {
        title: "The gate is shut",
        text: "The plaza needs your game to say how old you are. Ask a grown-up to check the game's settings.",
        way: again("Try again"),
      };
    case "token_refused":
      return {
        title: "The gate is shut",
        text: "Your game can't let you into the plaza just now. A grown-up can help you find out why.",
        way: again("Try again"),
      };
    case "bad_identity":
      return {
        title: "The gate is shut",
        text: (plaza.detail && GATE[plaza.detail]) ?? `This plaza could not tell who you are. ${FROM_THE_GAME}`,
        way: again("Try again"),
      };
    case "closed":
      return { title: "You have left the plaza", text: "See you next time!" };
    default:
      return { title: "You have left the plaza", text: "Something went wrong on the way.", way: again("Come back") };
  }
}

/** Keeps the banner and the curtain true to the connection. */
export function showStatus(page: Page): void {
  const { plaza, sheet } = page;
  let greeted = false;
  let grace: number | undefined;
  const showBanner = (): void => {
    byId("banner").textContent = banner(plaza);
    byId("world").classList.toggle("cut-off", plaza.status === "reconnecting");
  };
  const show = (): void => {
    const { status, reason, you } = plaza;
    document.body.dataset.status = status;
    clearTimeout(grace);
    if (status === "reconnecting" && reason === "restarting") grace = window.setTimeout(showBanner, RESTART_GRACE_MS);
    else showBanner();
    if (status === "inside" || status === "ended") {
      sheet.close();
      const picture = fitted(page.art.portrait(you.figure), 128);
      return dropCurtain({ ...(status === "inside" ? inside(page) : ending(plaza)), picture });
    }
    raiseCurtain();
    if (greeted || (status !== "live" && status !== "quiet")) return;
    greeted = true;
    const how = touchScreen.matches ? "Tap to walk, and twice to run." : "Walk with the arrow keys, or click.";
    if (!byId("toast").textContent) toast(`Welcome, ${nameOf(you)}! ${how}`);
  };
  plaza.on("status", show);
  show();
}
