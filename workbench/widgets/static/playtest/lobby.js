import { connectionNotice } from "../common/connection.js";
import { PAGES } from "./lobby_pages.js";
import { TABS, lobbyView } from "./lobby_view.js";

const RECONNECTING = 20000;

/** A page whose kernel has gone, or that has not found it again, loads itself anew. Its game is on the server. */
function stayConnected(link, outOfDate) {
  let offlineAt = 0;
  return connectionNotice("The connection is lost. Trying again… Your game is saved.", async (status) => {
    if (status === 403 || status === 404) return location.reload();
    if (status !== 200) return void (offlineAt = Date.now());
    if (link.pending((call) => call.request === "ping")) return offlineAt && Date.now() > offlineAt + RECONNECTING && location.reload();
    const { result } = await link.ask("ping", { was_offline: offlineAt > 0 }, { quiet: true });
    offlineAt = 0;
    if (result) outOfDate();
  });
}

export default { render: ({ model, el }) => lobbyView(model, el, { tabs: TABS, pages: PAGES, begin: stayConnected }) };
