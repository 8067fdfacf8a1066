// The save in localStorage, whose writes are whole and immediate, and the one writer's lock.
import { SAVE_KEY } from "./keys.js";

const ASIDE_KEY = `${SAVE_KEY}:unopened:`;

/** `onChange` hears of another tab's save, and of its taking the lock. */
export function createStore(onChange) {
  let seen = null;
  let release = () => {};
  let claims = 0;

  function lock(options) {
    const claim = ++claims;
    // Plain http has no locks. There, the check before each move still keeps to one writer.
    if (!navigator.locks) {
      store.holdsLock = true;
      return Promise.resolve();
    }
    return new Promise((answered) => {
      const hold = (granted) => {
        answered();
        if (!granted || claim !== claims) return;
        store.holdsLock = true;
        return new Promise((resolve) => {
          release = resolve;
        });
      };
      navigator.locks.request(SAVE_KEY, options, hold).catch((error) => {
        answered();
        if (claim !== claims) return;
        store.holdsLock = error.name !== "AbortError";
        onChange();
      });
    });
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
    askForLock: () => lock({ ifAvailable: true }),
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
