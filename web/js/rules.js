// The Rules page needs no Python.
import { offerOffline } from "./offline-notices.js";

offerOffline();
