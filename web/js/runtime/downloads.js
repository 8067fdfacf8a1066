// Fetches the runtime's files. The build defines RUNTIME_FILES, with each one's name and size.

/** Bundled scripts sit beside the runtime's files, whatever path the site is under. */
export const addressOf = (key) => new URL(RUNTIME_FILES[key].name, import.meta.url).href;

export const sizeOf = (key) => RUNTIME_FILES[key].size;

export class DownloadError extends Error {
  constructor(what, detail = "check the connection") {
    super(`Could not download ${what} (${detail}).`);
  }
}

export async function request(key) {
  const { name } = RUNTIME_FILES[key];
  const response = await fetch(addressOf(key)).catch(() => {
    throw new DownloadError(name);
  });
  if (!response.ok) throw new DownloadError(name, `the server answered ${response.status}`);
  return response;
}

/** Passes each piece of the file to `onChunk`, and checks that it all came. */
export async function follow(key, response, onChunk) {
  const { name, size } = RUNTIME_FILES[key];
  const reader = response.body.getReader();
  let received = 0;
  for (;;) {
    const { done, value } = await reader.read().catch(() => {
      throw new DownloadError(name, "the connection broke");
    });
    if (done) break;
    received += value.length;
    if (received > size) break;
    onChunk(value, received - value.length);
  }
  if (received !== size) {
    // Otherwise the browser would answer the next try with the same bad copy.
    await fetch(addressOf(key), { cache: "reload" }).catch(() => {});
    throw new DownloadError(name, "it arrived damaged");
  }
}

export async function download(key, onBytes = () => {}) {
  const bytes = new Uint8Array(sizeOf(key));
  await follow(key, await request(key), (chunk, offset) => {
    bytes.set(chunk, offset);
    onBytes(chunk.length);
  });
  return bytes;
}

/** Gives a failed `import()` a message that a player can read. */
export const script = (loading, what) =>
  loading.catch((error) => {
    throw error instanceof TypeError ? new DownloadError(what) : error;
  });
