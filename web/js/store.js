// The save in localStorage, whose writes are whole and immediate, and the one writer's lock.
import { SAVE_KEY } from "./keys.js";

const ASIDE_KEY = `${SAVE_KEY}:unopened:`;
// On a reload, the old page may take a moment to let go of the lock.
const HANDOVER_MS = 1000;

/** `onChange` hears of another tab's save, and of the lock changing hands. */
export function createStore(onChange) {
  let seen = null;
  let release = () => {};
  let claims = 0;

  function lock(options) {
    const claim = ++claims;
    const settle = (isHeld) => {
      if (claim !== claims) return;
      store.holdsLock = isHeld;
      onChange();
    };
    // Plain http has no locks. There, the check before each move still keeps to one writer.
    if (!navigator.locks) {
      store.holdsLock = true;
      return;
    }
    const hold = () =>
      new Promise((resolve) => {
        if (claim !== claims) return resolve();
        release = resolve;
        settle(true);
      });
    navigator.locks
      .request(SAVE_KEY, options, hold)
      .catch(({ name }) => settle(name !== "AbortError" && name !== "TimeoutError"));
  }

  const stored = () => (store.blocked ? null : localStorage.getItem(SAVE_KEY));

  const store = {
    blocked: !canRead(),
    holdsLock: false,
    read() {
      seen = stored();
      return seen ?? "";
    },
    write(bytes) {
      const buffer = bytes.getBuffer();
      const text = new TextDecoder().decode(buffer.data);
      buffer.release();
      if (!put(SAVE_KEY, text)) return false;
      seen = text;
      return true;
    },
    keptAside() {
      const texts = [];
      while (!store.blocked && localStorage.getItem(ASIDE_KEY + texts.length) !== null) {
        texts.push(localStorage.getItem(ASIDE_KEY + texts.length));
      }
      return texts;
    },
    setAside: () => put(ASIDE_KEY + store.keptAside().length, store.read()),
    changedElsewhere: () => stored() !== seen,
    askForLock() {
      if (!store.holdsLock) lock({ signal: AbortSignal.timeout(HANDOVER_MS) });
    },
    takeLock() {
      if (store.holdsLock) return;
      store.holdsLock = true;
      lock({ steal: true });
    },
    releaseLock() {
      claims++;
      store.holdsLock = false;
      release();
    },
  };

  addEventListener("storage", ({ key }) => key === SAVE_KEY && onChange());
  addEventListener("pageshow", ({ persisted }) => persisted && onChange());
  return store;
}

function canRead() {
  try {
    localStorage.getItem(SAVE_KEY);
    return true;
  } catch {
    return false;
  }
}

function put(key, text) {
  try {
    localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}
