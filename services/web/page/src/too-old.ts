// A classic ES5 script that runs ahead of the page, which a browser that is too old may not even parse.
/* eslint-disable no-var */

/** By language, from the page's catalogues. The build fills it in. */
declare var TOO_OLD: Record<string, { title: string; text: string } | undefined>;

/** Safari 15 and Chrome 93 brought an error's cause, and Firefox 119 brought ARIA as properties. */
function isRecent(): boolean {
  return "cause" in new Error("", { cause: 1 }) && "ariaLabel" in document.body;
}

function add(parent: Element, tag: string, text?: string): HTMLElement {
  var element = parent.appendChild(document.createElement(tag));
  element.textContent = text || "";
  return element;
}

function sayTooOld(): void {
  var asked = /[?&#]lang=([a-z]+)/i.exec(location.href);
  var wanted = (asked ? asked[1] : navigator.language || "").toLowerCase().split("-")[0];
  var tag = Object.keys(TOO_OLD).indexOf(wanted) >= 0 ? wanted : "en";
  var words = TOO_OLD[tag]!;
  document.documentElement.setAttribute("data-too-old", "");
  document.documentElement.lang = tag;
  document.body.textContent = "";

  // The style sheet may be beyond this browser too.
  var card = add(document.body, "main");
  card.dir = "auto";
  card.style.cssText = "margin:2em;padding:1em 2em;background:#fff;color:#000;font:20px/1.5 sans-serif";
  add(card, "h1", words.title);
  add(card, "p", words.text);
}

/** A host keeps its frame out of sight until the page speaks, and its calls wait for an answer. Nothing here is secret. */
function tellHost(): void {
  var fault = { code: -32000, message: "This browser is too old for the town." };
  function notify(method: string, params?: object): void {
    parent.postMessage({ jsonrpc: "2.0", method: method, params: params }, "*");
  }
  addEventListener("message", function (event) {
    if (event.data && event.data.id != null)
      parent.postMessage({ jsonrpc: "2.0", id: event.data.id, error: fault }, "*");
  });
  notify("settings");
  notify("fault", { message: fault.message });
  notify("status", { status: "ended", reason: "closed" });
}

if (!isRecent()) {
  sayTooOld();
  if (parent !== self && /[?&]host=/.test(location.search)) tellHost();
}
