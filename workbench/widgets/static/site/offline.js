// The service worker. It keeps FILES, whose names change with their contents, and the last page that it saw.
const CACHE = `playtest-workbench ${registration.scope}`;
const PATIENCE = 4000;

addEventListener("install", (event) => event.waitUntil((async () => {
  const cache = await caches.open(CACHE);
  await Promise.all(FILES.map(async (name) => (await cache.match(name)) ?? cache.add(name)));
  await cache.add(new Request("index.html", { cache: "no-cache" }));
  await skipWaiting();
})()));

addEventListener("activate", (event) => event.waitUntil((async () => {
  const cache = await caches.open(CACHE);
  const wanted = [...FILES, "index.html"].map((name) => new URL(name, location).href);
  await Promise.all((await cache.keys()).filter(({ url }) => !wanted.includes(url)).map((request) => cache.delete(request)));
  await clients.claim();
})()));

addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const name = (origin + pathname).replace(registration.scope, "");
  const kept = (key) => caches.match(key, { cacheName: CACHE });
  if (FILES.includes(name)) event.respondWith(kept(name).then((found) => found ?? fetch(event.request)));
  if (name !== "" && name !== "index.html") return;
  // The kept page is only ever replaced on installing, so that it always has its files beside it.
  const fresh = fetch(event.request.url, { cache: "no-cache", redirect: "manual", signal: AbortSignal.timeout(PATIENCE) });
  event.respondWith(fresh.then((answer) => (answer.status < 400 ? answer : Promise.reject())).catch(async () => (await kept("index.html")) ?? fetch(event.request)));
});
