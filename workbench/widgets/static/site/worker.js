// Python runs here, so that the page stays quick while a bot thinks.
import { openStorage } from "./storage.js";

const DATABASE = "/site/playtests/playtests.sqlite";
const START = `
import sys
sys.path.insert(0, "/code")
from workbench.browser.app import App
lambda facts, fetch, looks: App("/site", facts, lambda digest: fetch(digest).to_bytes(), looks.to_bytes())`;

async function boot({ files, editions, sizes, lock, facts }) {
  const fetchWhole = self.fetch.bind(self);
  const heavy = [files["python.bin"], files["library.zip"], files["code.zip"], files["looks.zip"], editions[facts.current]];
  const total = heavy.reduce((sum, name) => sum + sizes[name], 0);
  let loaded = 0;
  async function stream(name) {
    const answer = await fetchWhole(name);
    if (!answer.ok) throw new Error(`${name} is missing from the site`);
    return answer.body.pipeThrough(new TransformStream({
      transform(chunk, out) {
        postMessage({ loaded: (loaded += chunk.length) / total });
        out.enqueue(chunk);
      },
    }));
  }
  const bytes = async (source) => new Uint8Array(await new Response(await source).arrayBuffer());
  const [wasm, ...archives] = heavy.map(stream);
  const downloads = Promise.all([bytes(wasm.then((packed) => packed.pipeThrough(new DecompressionStream("gzip")))), ...archives.map(bytes)]);
  const [{ loadPyodide }, python, [machine, library, code, looks, current]] = await Promise.all([import(`./${files["pyodide.js"]}`), import(`./${files["python.js"]}`), downloads]);

  // Pyodide fetches these two by their usual names.
  self.fetch = async (address) => String(address).endsWith(".wasm") ? new Response(machine, { headers: { "Content-Type": "application/wasm" } }) : new Response(library);
  const pyodide = await loadPyodide({ indexURL: new URL(".", location).href, createPyodideModule: python.default, lockFileContents: lock });
  self.fetch = fetchWhole;
  performance.mark("python");
  pyodide.unpackArchive(code, "zip", { extractDir: "/code" });

  const storage = await openStorage(facts.site, () => postMessage({ forgets: true }));
  const [kept, unsaved] = [new Map(), new Map()];
  for (const name of await storage.names()) if (name.startsWith("edition ")) kept.set(name, await storage.get(name));

  /** Python cannot wait for a promise, and a worker may block. */
  function published(digest) {
    if (digest === facts.current) return current;
    if (!Object.hasOwn(editions, digest)) return null;
    try {
      const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
      request.open("GET", editions[digest], false);
      request.send();
      return request.status === 200 ? new Uint8Array(request.response) : null;
    } catch {
      return null;
    }
  }
  function edition(digest) {
    const found = published(digest);
    if (found) unsaved.set(`edition ${digest}`, found);
    return found ?? kept.get(`edition ${digest}`) ?? new Uint8Array();
  }
  const app = pyodide.runPython(START)(JSON.stringify(facts), edition, looks);
  return { app, storage, unsaved, disk: pyodide.FS, site: facts.site };
}

/** Tabs take turns with the database. A change is in the browser's storage before the page hears of it. */
function serve({ app, storage, unsaved, disk, site }) {
  const tabs = new BroadcastChannel(`playtest-workbench ${site}`);
  const alone = (work) => (navigator.locks?.request(site, work) ?? work()).catch((error) => (error.name === "SecurityError" ? work() : Promise.reject(error)));
  const read = () => (disk.analyzePath(DATABASE).exists ? disk.readFile(DATABASE) : null);
  const changesIn = (bytes) => bytes && new DataView(bytes.buffer).getUint32(24); // SQLite counts them in its header
  let [stamp, changes, queue, isPolling] = [undefined, null, Promise.resolve(), false];

  async function step(call) {
    const latest = await storage.get("stamp");
    if (latest && latest !== stamp) {
      const bytes = await storage.get("database");
      app.close_store();
      disk.mkdirTree("/site/playtests");
      disk.writeFile(DATABASE, bytes);
      [stamp, changes] = [latest, changesIn(bytes)];
    }
    const news = JSON.parse(call());
    const bytes = read();
    if (changesIn(bytes) !== changes) {
      [stamp, changes] = [Math.random(), changesIn(bytes)];
      await storage.put([...unsaved, ["database", bytes], ["stamp", stamp]]);
      unsaved.clear();
      tabs.postMessage("changed");
    }
    postMessage(news);
    if (news.reply || news.moved) poll();
  }
  const enqueue = (call) => (queue = queue.then(() => alone(() => step(call))).catch(fail));
  function poll() {
    if (!isPolling) setTimeout(() => enqueue(() => ((isPolling = false), app.poll())));
    isPolling = true;
  }
  tabs.onmessage = poll;
  onmessage = ({ data: { target, message } }) => enqueue(() => app.receive(target, JSON.stringify(message)));
  postMessage({ ready: true });
}

const fail = (error) => postMessage({ failure: String(error.message ?? error).trim().split("\n").at(-1) });
onmessage = ({ data }) => boot(data).then(serve).catch(fail);
