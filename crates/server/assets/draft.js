// The draft between two visits. The file that it came from can be too large for local storage.

/**
 * @typedef {object} Origin
 * @property {string} id
 * @property {string} before The text as it was opened or pasted.
 * @property {string} format
 * @property {string} name
 * @property {boolean} takesEdits Whether the file itself can be given the changes.
 */

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function done(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function files() {
  const opening = indexedDB.open("plainly");
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  return (await done(opening)).transaction("files", "readwrite").objectStore("files");
}

/**
 * Keeps this file in place of any other.
 * @param {string} id
 * @param {File | null} file
 */
export async function keepFile(id, file) {
  const store = await files();
  await done(store.clear());
  if (file) await done(store.put(file, id));
}

/**
 * @param {string} id
 * @returns {Promise<File | null>}
 */
export async function keptFile(id) {
  return files().then((store) => done(store.get(id))).then((file) => file ?? null, () => null);
}
