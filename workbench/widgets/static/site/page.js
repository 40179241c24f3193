// A published site's page. It shows the playtesters' two widgets, and carries their messages to the worker.
import { button, fill, h } from "../common/dom.js";

const manifest = JSON.parse(document.body.dataset.site);
const [page, loading, stage] = [".wb-page", ".wb-loading", "#stage"].map((selector) => document.querySelector(selector));
const status = h(".root.site-status", { role: "status" });
const warning = h(".root", { hidden: true });

/** As much of a widget's model as its view uses. The worker loses no message, so none is sent again. */
function modelFor(target, worker) {
  const [values, listeners] = [{ state: {} }, {}];
  const emit = (event, ...given) => listeners[event]?.forEach((listener) => listener(...given));
  return {
    get: (name) => values[name],
    on: (event, listener) => (listeners[event] ??= []).push(listener),
    send: (message) => message.again || worker.postMessage({ target, message }),
    setState: (state) => ((values.state = state), emit("change:state")),
    reply: (reply) => emit("msg:custom", reply),
  };
}

function warn(text, ...more) {
  warning.hidden = false;
  page.prepend(fill(warning, h(".alert", { role: "alert" }, h("span", null, text), more)));
}

function fail(reason) {
  loading.remove();
  warn(`The game could not run: ${reason}.\nCheck your connection and reload. It needs a browser from 2025 or later.`, button("Reload", () => location.reload()));
}

async function keepForOffline() {
  const registration = await navigator.serviceWorker.register("offline.js", { updateViaCache: "none" });
  await registration.update().catch(() => {});
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  const show = () => worker.state === "activated" && (status.textContent = "This game now also works offline.");
  worker.onstatechange = show;
  show();
}

function start() {
  stage.textContent = "Loading. The first visit takes the longest.";
  const worker = new Worker(manifest.files["worker.js"], { type: "module" });
  const models = { lobby: modelFor("lobby", worker), seat: modelFor("seat", worker) };
  const views = Promise.all(Object.keys(models).map((name) => import(`./${manifest.files[`${name}.js`]}`)));
  async function show() {
    const modules = await views;
    Object.values(models).forEach((model, at) => modules[at].default.render({ model, el: page.appendChild(h()) }));
    loading.remove();
    page.append(status);
    keepForOffline().catch(() => {}); // a site without HTTPS works, but only online
  }
  worker.onerror = () => fail("a part of it did not load");
  worker.onmessage = ({ data: { loaded, ready, failure, forgets, states = {}, target, reply } }) => {
    const bar = loading.querySelector("progress");
    if (loaded < 1) bar.value = loaded;
    else if (loaded) [stage.textContent] = ["Starting…", bar.removeAttribute("value")];
    if (ready) show().catch((error) => fail(error.message));
    if (failure) fail(failure);
    if (forgets) warn("This browser is not keeping your games, perhaps as its storage is off or full. Send your feedback before you leave.");
    for (const [name, state] of Object.entries(states)) models[name].setState(state);
    if (reply) models[target].reply(reply);
  };
  worker.postMessage(manifest);
}

start();
