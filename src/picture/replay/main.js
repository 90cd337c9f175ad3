// The page of `queens explain` carries its steps with it.

import { byId } from "../page/dom.js";
import { loadReplay } from "./player.js";

loadReplay(JSON.parse(byId("data").textContent ?? ""));
