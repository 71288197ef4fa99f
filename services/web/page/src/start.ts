import { HEIR_KEY } from "../../sdk/src/account.js";
import { holdSeatOnUnload, Plaza, type ProfileStorage, randomFigure, type TownView } from "../../sdk/src/index.js";
import { ProfileStore } from "../../sdk/src/profile.js";
import { followTown, furnish, hang, loadDecor } from "./decor.js";
import { claimTab, ifAllowed, storage as deviceStorage, tabStorage } from "./device.js";
import { Game } from "./game.js";
import { tellHost } from "./host/events.js";
import { findLanguage, findTown, firstWord, server } from "./opening.js";
import type { PageOptions, RunningPage } from "./options.js";
import type { Page } from "./page.js";
import { PassersBy } from "./passers-by.js";
import { Restrictions } from "./restrictions.js";
import { Sound } from "./sound/sound.js";
import "./style/plaza.css";
import { toastUnlocks } from "./ui/notices.js";
import { offerWayBack } from "./ui/privacy.js";
import { Sheet } from "./ui/sheet.js";
import { guardAgainstRepeats } from "./ui/shield.js";
import { onWake, wakeWithTheDevice } from "./waits.js";

const SOUND_KEY = "plaza.sound";

/** Each account has a figure, and so has each guest's tab. The first account takes over the first tab's. */
function figureStore(storage: ProfileStorage, town: TownView, tab: number) {
  const read = (key: string): string | null | undefined => ifAllowed(() => storage.getItem(key));
  const keyOf = (account: string | undefined): string => `plaza.figure.${account ? `account-${account}` : tab}`;
  const remember = (account: string | undefined, figure: string): string => {
    ifAllowed(() => storage.setItem(keyOf(account), figure));
    return figure;
  };
  const recall = (account: string | undefined): string => {
    const inherited = account !== undefined && read(HEIR_KEY) === account ? read("plaza.figure.1") : undefined;
    return remember(account, read(keyOf(account)) ?? inherited ?? randomFigure(town));
  };
  return { remember, recall };
}

/** Starts the game, once for a document. It rejects with `fault`, if there is one, after keeping the signals. */
export async function startPage(options: PageOptions, fault?: string): Promise<RunningPage> {
  const { storage = deviceStorage, lang = navigator.language, zone, room, level, cards } = options;
  const restrictions = new Restrictions(storage);
  const sharedWithNewTabs = (): boolean => restrictions.lasting && !options.hosted && self === top;
  restrictions.give(options);
  offerWayBack(sharedWithNewTabs());
  wakeWithTheDevice();
  guardAgainstRepeats();
  const spoken = findLanguage(options.lang);
  if (fault) throw new RangeError(fault);

  const [town, tab] = await Promise.all([findTown(lang), claimTab(), spoken]);
  const decor = hang(await loadDecor(server, town));
  const figures = figureStore(storage, town, tab);
  const figure = options.figure ?? figures.recall;
  // A further tab is a further collector, with the same hides and line book.
  const guest = tab === 1 ? undefined : `${new ProfileStore(storage).current.guest.slice(0, 56)}-${tab}`;
  restrictions.catchUp();
  const plaza = new Plaza(server, town, {
    ...restrictions.login,
    zone,
    room,
    lang,
    level,
    cards,
    figure,
    guest,
    storage,
    tabStorage,
    maps: true,
    manners: true,
  });

  const keepSignals = (): void => {
    restrictions.learn(plaza.signals, plaza.status === "live");
    offerWayBack(sharedWithNewTabs());
  };
  const wake = (): void => {
    if (restrictions.catchUp()) plaza.changeLogin(restrictions.login);
    keepSignals();
    plaza.wake();
  };
  keepSignals();
  plaza.on("status", keepSignals);
  onWake(wake);
  holdSeatOnUnload(plaza, window);
  addEventListener("storage", ({ key }) => /^plaza\.(profile|signals)/.test(key ?? "") && wake());
  toastUnlocks(plaza);
  tellHost(plaza, options);

  const passersBy = new PassersBy(plaza);
  const sound = new Sound(plaza);
  sound.on = ifAllowed(() => storage.getItem(SOUND_KEY)) !== "off";

  await firstWord(plaza);
  const page: Page = {
    plaza,
    art: decor.art,
    interiors: decor.interiors,
    options,
    storage,
    sheet: new Sheet(),
    passersBy,
    sound,
    invitation() {
      // A child could follow their own link to a tab that knows nothing of their restrictions.
      // A host's link leads to the host, which knows them.
      const safe = options.hosted || sharedWithNewTabs() || (plaza.mode.chat && plaza.mode.recorded);
      return safe && plaza.room !== undefined ? options.invite?.(plaza.room) : undefined;
    },
    whatIsOff() {
      if (plaza.mode.chat) return undefined;
      return plaza.mode.plaza === "quiet" ? "quiet" : restrictions.guessing ? "noChatUnsure" : "noChat";
    },
    setSound(on) {
      sound.on = on;
      ifAllowed(() => storage.setItem(SOUND_KEY, on ? "on" : "off"));
    },
    wear(figure) {
      plaza.dress(figure);
      figures.remember(plaza.account, figure);
    },
  };
  await furnish(decor, plaza);
  const game = new Game(page);
  followTown(server, plaza, town, (decor) => game.redecorate(decor));
  return {
    plaza,
    game,
    wake,
    changeLogin(login) {
      const ended = plaza.status === "ended";
      restrictions.give(login);
      page.sheet.close();
      plaza.changeLogin(restrictions.login);
      if (ended) plaza.rejoin();
      keepSignals();
    },
  };
}
