// Asks for the admin key, and keeps it for this tab alone.

import { Api } from "./api.js";
import "./style/console.css";
import { el } from "./parts.js";
import { Shell } from "./shell.js";
import { faultOf } from "./words.js";

const KEPT_AS = "plaza admin key";

const key = el("input", { type: "password", required: true, autocomplete: "current-password" });
const fault = el("p", { className: "fault", role: "alert" });
const form = el(
  "form",
  { className: "card gate" },
  el("h1", {}, "Plaza console"),
  el("p", { className: "soft" }, "Use one of the keys in PLAZA_ADMIN_KEY. It is kept until you close this tab."),
  el("label", {}, "Admin key", key),
  fault,
  el("button", { className: "primary" }, "Sign in"),
);

function signOut(): void {
  sessionStorage.removeItem(KEPT_AS);
  location.reload();
}

function ask(why: string): void {
  fault.textContent = why;
  document.body.replaceChildren(form);
  key.focus();
  key.select();
}

async function signIn(text: string): Promise<void> {
  if (form.ariaBusy === "true") return;
  form.ariaBusy = "true";
  try {
    const api = new Api(text);
    const overview = await api.overview();
    sessionStorage.setItem(KEPT_AS, text);
    new Shell(api, overview, signOut);
  } catch (error) {
    ask(`You are not signed in: ${faultOf(error)}`);
  }
  form.ariaBusy = null;
}

form.onsubmit = (event) => {
  event.preventDefault();
  void signIn(key.value.trim());
};

const kept = sessionStorage.getItem(KEPT_AS);
if (kept) void signIn(kept);
else ask("");
