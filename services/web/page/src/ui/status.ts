import type { Plaza, Reason } from "../../../sdk/src/index.js";
import { type Page, touchScreen } from "../page.js";
import { type Curtain, dropCurtain, raiseCurtain } from "./curtain.js";
import { byId, fitted, titled } from "./dom.js";
import { toast } from "./notices.js";

function banner({ status, reason }: Plaza): string {
  if (status === "quiet") return "The plaza is quiet: just you and the townspeople.";
  if (status !== "connecting" && status !== "reconnecting") return "";
  if (reason === "full") return "The plaza is full. Waiting for a place…";
  return status === "connecting" ? "Connecting…" : "Reconnecting…";
}

function ending(plaza: Plaza, reason: Reason | undefined): Curtain {
  const again = (label: string): Curtain["way"] => ({ label, go: () => plaza.rejoin() });
  switch (reason) {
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
    case "bad_identity":
      return {
        title: "The gate is shut",
        text: "This plaza could not tell who you are. Open it from your game again.",
      };
    default:
      return { title: "You have left the plaza", text: `The connection ended (${reason}).`, way: again("Come back") };
  }
}

/** Keeps the banner and the curtain true to the connection. */
export function showStatus(page: Page): void {
  const { plaza, sheet } = page;
  let greeted = false;
  const show = (): void => {
    const { status, reason, you } = plaza;
    document.body.dataset.status = status;
    byId("banner").textContent = banner(plaza);
    if (status === "inside" || status === "ended") {
      sheet.close();
      const inside: Curtain = {
        title: titled(plaza.door?.name ?? "inside"),
        text: "It is warm and still in here. What lies behind this door is up to the game that hosts the plaza.",
        way: { label: "Step back out", go: () => plaza.rejoin() },
      };
      const picture = fitted(page.art.portrait(you.figure), 128);
      return dropCurtain({ ...(status === "inside" ? inside : ending(plaza, reason)), picture });
    }
    raiseCurtain();
    if (greeted || (status !== "live" && status !== "quiet")) return;
    greeted = true;
    const how = touchScreen.matches ? "Tap to walk, and twice to run." : "Walk with the arrow keys, or click.";
    if (!byId("toast").textContent) toast(`Welcome, ${you.handle}! ${how}`);
  };
  plaza.on("status", show);
  show();
}
