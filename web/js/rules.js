// The Rules page needs no Python.
import { wayBack } from "./address.js";
import { showHouseRules } from "./house-rules.js";
import { offerOffline } from "./offline-notices.js";

document.getElementById("back-link").hash = wayBack();
showHouseRules();
offerOffline();
