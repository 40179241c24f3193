// What a browser keeps of a site: the visitor's database, and each edition that they have played.

const settled = (request) => new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: reject }));

/** Where storage is turned off or full, `failed` is called and the game goes on in memory. */
export async function openStorage(site, failed) {
  let database = null;
  try {
    const opening = indexedDB.open(`playtest-workbench ${site}`, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    database = await settled(opening);
  } catch {
    failed();
  }
  const files = (mode) => database.transaction("files", mode).objectStore("files");
  async function guarded(work) {
    try {
      return database ? await work() : undefined;
    } catch {
      database = null;
      failed();
    }
  }
  return {
    names: async () => (await guarded(() => settled(files().getAllKeys()))) ?? [],
    get: (name) => guarded(() => settled(files().get(name))),
    /** All or none. */
    put: (entries) => guarded(() => new Promise((oncomplete, onabort) => {
      const store = files("readwrite");
      Object.assign(store.transaction, { oncomplete, onabort });
      for (const [name, value] of entries) store.put(value, name);
    })),
  };
}
