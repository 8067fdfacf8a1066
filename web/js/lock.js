// A Web Lock makes one tab the writer. A tab that wants it queues for it, so a lone tab always ends
// up with it.

/** `onChange` hears when the lock has changed hands. */
export function createLock(name, onChange) {
  let isWanted = false;
  /** Aborting it withdraws the present request, or lets go of the lock that it won. */
  let claim = null;

  function request(options) {
    claim?.abort();
    const mine = new AbortController();
    const { signal } = mine;
    claim = mine;
    const hold = (granted) => {
      if (signal.aborted) return;
      settle(granted !== null);
      if (granted && !signal.aborted) return new Promise((done) => (signal.onabort = done));
    };
    const settle = (isHeld) => {
      lock.isHeld = isHeld;
      if (!isHeld) queue();
      onChange();
    };
    navigator.locks
      .request(name, options ?? { signal }, hold)
      // An AbortError means that it was taken. With any other, locks are not allowed here.
      .catch((error) => signal.aborted || settle(error.name !== "AbortError"));
  }

  /** A tab out of sight does not queue, or it would take over whenever the writer reloads. */
  function queue() {
    if (document.hidden) drop();
    else request();
  }

  function drop() {
    claim?.abort();
    claim = null;
    lock.isHeld = false;
  }

  function ask(options) {
    isWanted = true;
    // Plain http has no locks. There, the check before each move still keeps to one writer.
    if (navigator.locks) request(options);
    else lock.isHeld = true;
  }

  const lock = {
    isHeld: false,
    wait() {
      if (!isWanted) ask({ ifAvailable: true });
    },
    take() {
      if (lock.isHeld) return;
      ask({ steal: true });
      lock.isHeld = true;
    },
    release() {
      isWanted = false;
      drop();
    },
  };

  // WebKit takes the lock from a page in its back/forward cache without telling it.
  addEventListener("pagehide", drop);
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    if (isWanted) ask({ ifAvailable: true });
    // Otherwise the answer to that request reports whatever was saved meanwhile.
    if (!claim) onChange();
  });
  document.addEventListener("visibilitychange", () => {
    if (!isWanted || lock.isHeld) return;
    if (document.hidden) drop();
    else ask({ ifAvailable: true });
  });
  return lock;
}
