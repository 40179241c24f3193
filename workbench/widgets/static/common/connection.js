// Noticing that a page's server, or its kernel, has gone: after a sleep, say, or a restart.
import { h } from "./dom.js";

const CHECK = 4000;

/** Returns the notice that shows meanwhile. `checked(status)` hears each answer, or 0 for none. */
export function connectionNotice(words, checked) {
  const notice = h(".alert.offline", { role: "status", hidden: true }, words);
  const { baseUrl, kernelId } = JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");
  async function check() {
    if (document.hidden) return;
    const status = await fetch(`${baseUrl}api/kernels/${kernelId}`, { cache: "no-store" }).then((answer) => answer.status, () => 0);
    notice.hidden = status === 200;
    checked?.(status);
  }
  if (kernelId) {
    setInterval(check, CHECK);
    document.addEventListener("visibilitychange", check);
  }
  return notice;
}
