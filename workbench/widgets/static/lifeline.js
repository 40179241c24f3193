// A page whose kernel has gone, after a sleep or a restart, loads itself again. Its game is on the server.
import { h } from "./dom.js";

const [CHECK, PING] = [4000, 60000];

/** Returns the notice that shows while the server cannot be reached. */
export function lifeline(link) {
  const notice = h(".alert", { role: "status", hidden: true }, "The connection is lost. Trying again… Your game is saved.");
  const { baseUrl, kernelId } = JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");
  let pinged = Date.now();
  async function check() {
    if (document.hidden) return;
    const status = await fetch(`${baseUrl}api/kernels/${kernelId}`, { cache: "no-store" }).then((answer) => answer.status, () => 0);
    notice.hidden = status === 200;
    if (status === 403 || status === 404) location.reload();
    else if (status === 200 && Date.now() > pinged + PING) {
      pinged = Date.now();
      link.ask("ping", {}, { merge: "ping", quiet: true });
    }
  }
  if (kernelId) {
    setInterval(check, CHECK);
    document.addEventListener("visibilitychange", check);
  }
  return notice;
}
