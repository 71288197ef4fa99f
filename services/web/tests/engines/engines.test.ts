// One file, so that these browsers run one at a time. `tests/run` names any that is missing.

import { describe } from "vitest";
import { hasFirefox, startFirefox } from "../support/firefox.js";
import { becomeSafari15 } from "../support/safari-15.js";
import { hasWebKit, startWebKit } from "../support/webkit.js";
import { journeys } from "./journeys.js";

describe.runIf(hasFirefox)("in Firefox, a player", () => journeys(startFirefox));
describe.runIf(hasWebKit)("in WebKit, a player", () => journeys(startWebKit));
describe.runIf(hasWebKit)("with only what Safari 15.0 has, a player", () => journeys(startWebKit, becomeSafari15));
