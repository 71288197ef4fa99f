import type { Message } from "../../../sdk/src/embed/rpc.js";

/** `?host=app` is a native web view. Any other value is the origin of the page that frames this one. */
export const NATIVE = "app";
const ORIGIN = /^[a-z][a-z\d+.-]*:\/\/[^/?#*]+$/i;

interface Port {
  postMessage(json: string): void;
}

/** Android's web view puts an app's port on the window, and WebKit's among its message handlers. */
interface WebView {
  plazaHost?: Port;
  webkit?: { messageHandlers?: { plazaHost?: Port } };
}

type Post = (message: Message) => void;

function toApp(receive: (data: unknown) => void): Post {
  const view = globalThis as WebView;
  const port = view.plazaHost ?? view.webkit?.messageHandlers?.plazaHost;
  if (!port) throw new Error("The address says host=app, but this web view has no plazaHost.");
  const plazaPage = { postMessage: (data: unknown) => receive(typeof data === "string" ? JSON.parse(data) : data) };
  Object.assign(globalThis, { plazaPage });
  return (message) => port.postMessage(JSON.stringify(message));
}

function toParent(origin: string, receive: (data: unknown) => void): Post {
  if (!ORIGIN.test(origin) || parent === self) {
    throw new Error(`The address says host=${origin}. It can be "app", or the origin of a page that frames this one.`);
  }
  addEventListener("message", (event) => event.origin === origin && event.source === parent && receive(event.data));
  return (message) => parent.postMessage(message, origin);
}

/** Listens to the host and to nobody else. Returns how to speak to it. */
export function openChannel(host: string, receive: (data: unknown) => void): Post {
  return host === NATIVE ? toApp(receive) : toParent(host, receive);
}
