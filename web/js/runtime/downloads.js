// The runtime's files are fetched here. The build defines RUNTIME_FILES, with each one's name and
// size.

// As an object, it would go into a chunk that every script imports, and all would change with it.
const FILES = JSON.parse(RUNTIME_FILES);

/** Bundled scripts sit beside the runtime's files, whatever path the site is under. */
export const addressOf = (key) => new URL(FILES[key].name, import.meta.url).href;

export const sizeOf = (key) => FILES[key].size;

export class DownloadError extends Error {
  constructor(what, detail = "check the connection") {
    super(`Could not download ${what} (${detail}).`);
  }
}

class WrongSize extends DownloadError {}

/**
 * Returns the service worker's checked copy, if it has one. Reading that directly is much quicker.
 * It counts as received at once, since every step of the progress bar costs a frame.
 */
export async function storedCopy(key, onReceived) {
  try {
    if (!navigator.serviceWorker.controller) return undefined;
    const stored = await caches.match(addressOf(key), { ignoreVary: true });
    if (stored) onReceived(sizeOf(key));
    return stored;
  } catch {
    // Sandboxed frames, pages on plain http and workers have no service worker to ask.
    return undefined;
  }
}

/** For a response from a cache, this is quicker than its own `arrayBuffer`. */
export const bytesOf = async (response) =>
  new Uint8Array(await (await response.blob()).arrayBuffer());

/** A file is fetched for `read(response)`, and once more if the browser had cached a bad copy. */
export async function fetchFile(key, read) {
  try {
    return await read(await request(key, "default"));
  } catch (error) {
    if (!(error instanceof WrongSize)) throw error;
    return read(await request(key, "reload"));
  }
}

async function request(key, cache) {
  const { name } = FILES[key];
  const response = await fetch(addressOf(key), { cache }).catch(() => {
    throw new DownloadError(name);
  });
  if (!response.ok) throw new DownloadError(name, `the server answered ${response.status}`);
  return response;
}

/** `onChunk` gets each piece of the file and its offset. A file that is cut short is an error. */
export async function follow(key, response, onChunk) {
  const { name, size } = FILES[key];
  const reader = response.body.getReader();
  let received = 0;
  for (;;) {
    const { done, value } = await reader.read().catch(() => {
      throw new DownloadError(name, "the connection broke");
    });
    if (done && received === size) return;
    if (done || received + value.length > size) throw new WrongSize(name, "it arrived damaged");
    onChunk(value, received);
    received += value.length;
  }
}

/** `onReceived` hears how many bytes have come so far. The network is not used until `after`. */
export async function download(key, onReceived = () => {}, after = undefined) {
  const stored = await storedCopy(key, onReceived);
  if (stored) return bytesOf(stored);
  await after;
  return fetchFile(key, async (response) => {
    const bytes = new Uint8Array(sizeOf(key));
    await follow(key, response, (chunk, offset) => {
      bytes.set(chunk, offset);
      onReceived(offset + chunk.length);
    });
    return bytes;
  });
}

/** A failed `import()` gets a message that a player can read. */
export const script = (loading, what) =>
  loading.catch((error) => {
    throw error instanceof TypeError ? new DownloadError(what) : error;
  });
