// The game's page. It has its own sign-in, shop and binder, and a town in the middle.

/** @typedef {{ item: string, name: string, kind: string, price: number }} Card */
/** @typedef {{ coins: number, items: string[] }} Player */

/** @type {{ server: string, catalogue: Card[], sessions: { session: string, label: string }[] }} */
const { server, catalogue, sessions } = await (await fetch("/api/start")).json();
/** With a bundler, import these from "plaza-sdk". @type {typeof import("../../sdk/src/index.js")} */
const { mountPlaza, TokenRefused } = await import(`${server}/embed.js`);

const STATUSES = {
  connecting: "On the way to town…",
  reconnecting: "On the way to town…",
  live: "In town",
  quiet: "In town, on your own",
  inside: "Indoors",
  ended: "Not in town",
};

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const make = (/** @type {string} */ tag, properties = {}) => Object.assign(document.createElement(tag), properties);
const pictureOf = (/** @type {string} */ item) => `/cards/${item}.svg`;
const screen = /** @type {HTMLDialogElement} */ (byId("screen"));
let session = "";

/** @param {"GET" | "POST"} method @param {string} route */
async function api(method, route) {
  const response = await fetch(`/api/${route}`, { method, headers: { authorization: session } });
  if (response.ok) return response.json();
  // Plaza stops asking for a token after this error, and tries again after any other.
  const refused = route === "token" && [401, 403].includes(response.status);
  throw new (refused ? TokenRefused : Error)(await response.json());
}

/** @param {Player} player */
const ownCards = ({ items }) => catalogue.filter(({ item }) => items.includes(item));

/** @param {Card} card @param {HTMLElement[]} more */
function tile({ item, name }, ...more) {
  const element = make("li");
  element.append(make("img", { src: pictureOf(item), alt: "" }), name, ...more);
  return element;
}

/** Resolves when the player closes it. @param {string} title */
function showScreen(title) {
  byId("title").textContent = title;
  screen.showModal();
  return new Promise((closed) => screen.addEventListener("close", closed, { once: true }));
}

/** @param {Player} player */
function stockShop({ coins, items }) {
  const offer = (/** @type {Card} */ { item, name, price }) =>
    make("button", {
      textContent: items.includes(item) ? "Yours" : `Buy for ${price}`,
      ariaLabel: `Buy ${name}`,
      disabled: items.includes(item) || price > coins,
      onclick: () =>
        api("POST", `buy?item=${item}`).then(stockShop, ({ message }) => (byId("note").textContent = message)),
    });
  byId("note").textContent = `${coins} coins`;
  byId("cards").replaceChildren(...catalogue.map((card) => tile(card, offer(card))));
}

async function openShop() {
  stockShop(await api("GET", "me"));
  await showScreen("Card shop");
}

async function openBinder() {
  const cards = ownCards(await api("GET", "me"));
  byId("note").textContent = `${cards.length} of ${catalogue.length} cards`;
  byId("cards").replaceChildren(...cards.map((card) => tile(card)));
  await showScreen("Your binder");
}

function enterTown() {
  const town = mountPlaza(byId("town"), {
    server,
    token: () => api("POST", "token"),
    storage: localStorage,
    room: new URLSearchParams(location.search).get("room") ?? undefined,
    invite: `${location.origin}/?room={room}`,
    doors: { shop: openShop, hall: openBinder },
    cards: {
      list: async () => ownCards(await api("GET", "me")).map(({ kind, item }) => ({ card: kind, item })),
      pass: (item) => api("POST", `pass?item=${item}`),
      describe(item) {
        const card = catalogue.find((card) => card.item === item);
        return card && { name: card.name, picture: pictureOf(item) };
      },
    },
    onStatus: (status) => (byId("status").textContent = STATUSES[status]),
  });

  byId("to-shop").onclick = async () => {
    const shop = (await town.layout()).doors.find(({ name }) => name === "shop");
    if (shop && (await town.walkTo(shop.x, shop.y, { run: true }))) await town.goInside();
  };
  byId("to-binder").onclick = async () => {
    town.pause();
    await openBinder().finally(() => town.resume());
    town.focus();
  };
  byId("sign-out").onclick = () => {
    town.close();
    signIn("");
  };
}

/** @param {string} next A session, or nothing to sign out. */
function signIn(next) {
  session = next;
  for (const part of document.querySelectorAll("header, main")) part.toggleAttribute("hidden", !session);
  byId("welcome").hidden = !!session;
  if (session) enterTown();
}

byId("accounts").append(
  ...sessions.map(({ session, label }) => make("button", { textContent: label, onclick: () => signIn(session) })),
);
