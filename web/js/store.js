// The save is kept in localStorage, whose writes are whole and immediate, under the one writer's
// lock.
import { OLDER_KEY, PART_KEYS, SAVE_KEY } from "./keys.js";
import { createLock } from "./lock.js";

// The second is no longer than the save's own key, so it fits when storage is full to the brim.
const ASIDE_KEYS = [`${OLDER_KEY}:unopened:`, OLDER_KEY.replace(/save$/, "u:")];
// Version 1 takes this for a newer save. It then stops saving, and says to update the page.
const RETIRED = '{"format":"firearms-calculator","version":2}';

/** `onChange` hears of another tab's save, and of the lock changing hands. */
export function createStore(onChange) {
  /** This tab last read or wrote these texts under the two keys that another tab may write. */
  const seen = new Map([SAVE_KEY, OLDER_KEY].map((key) => [key, null]));

  const stored = (key) => (store.blocked ? null : localStorage.getItem(key));
  const look = (key) => seen.set(key, stored(key)).get(key) ?? "";

  function change(key, text) {
    if (text === null) localStorage.removeItem(key);
    else if (!put(key, text)) return false;
    seen.set(key, text);
    return true;
  }

  const store = {
    blocked: !canRead(),
    // It has the name that version 1 gave it, so tabs of both versions take turns.
    lock: createLock(OLDER_KEY, onChange),
    read: () => look(SAVE_KEY),
    write: (bytes) => change(SAVE_KEY, decoded(bytes)),
    remove: () => change(SAVE_KEY, null),
    changedElsewhere: () => [...seen].some(([key, text]) => stored(key) !== text),

    partNames: () => partNames().join(" "),
    readParts() {
      const entries = partNames().map((name) => [name, stored(PART_KEYS + name)]);
      return new TextEncoder().encode(JSON.stringify(Object.fromEntries(entries)));
    },
    writePart: (name, bytes) => put(PART_KEYS + name, decoded(bytes)),
    removePart: (name) => localStorage.removeItem(PART_KEYS + name),

    readOlder: () => (look(OLDER_KEY) === RETIRED ? "" : (seen.get(OLDER_KEY) ?? "")),
    retireOlder: () => change(OLDER_KEY, RETIRED),

    /** The save is moved and not copied, since storage may have no room for it twice. */
    setAside(text) {
      const keys = look(SAVE_KEY) ? [SAVE_KEY, ...partNames().map((name) => PART_KEYS + name)] : [];
      const moved = (keys.length ? keys : [OLDER_KEY]).map((key) => [key, stored(key)]);
      for (const [key] of moved) localStorage.removeItem(key);
      const number = Math.max(-1, ...store.keptAside()) + 1;
      const isMoved = ASIDE_KEYS.some((prefix) => put(prefix + number, text));
      if (!isMoved) for (const entry of moved) put(...entry);
      for (const key of seen.keys()) look(key);
      return isMoved;
    },
    keptAside: () => [...asideKeys().keys()],
    readAside: (number) => localStorage.getItem(asideKeys().get(number)),
    removeAside: (number) => localStorage.removeItem(asideKeys().get(number)),
  };

  const keys = () => (store.blocked ? [] : Object.keys(localStorage));

  function partNames() {
    const own = keys().filter((key) => key.startsWith(PART_KEYS));
    return own.map((key) => key.slice(PART_KEYS.length));
  }

  /** Each save that was set aside is listed with its number and its key. */
  function asideKeys() {
    const entries = keys().flatMap((key) => {
      const prefix = ASIDE_KEYS.find((each) => key.startsWith(each));
      return prefix && stored(key) !== RETIRED ? [[Number(key.slice(prefix.length)), key]] : [];
    });
    return new Map(entries.sort(([a], [b]) => a - b));
  }

  // With no key, the whole of storage was cleared.
  addEventListener("storage", ({ key }) => seen.has(key ?? SAVE_KEY) && onChange());
  return store;
}

/** Python's bytes cross in one copy; a long string would cross a character at a time. */
function decoded(bytes) {
  const buffer = bytes.getBuffer();
  const text = new TextDecoder().decode(buffer.data);
  buffer.release();
  return text;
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
