import { advicePanel } from "./advice.js";
import { button, choiceMenus, connect, download, filePicker, fill, h, labelled, mount, seatMenus, segments, setOptions, showSvg } from "../common/dom.js";
import { dock } from "../board/dock.js";
import { handOverScreen } from "../board/handover.js";
import { closerLook } from "../board/closer_look.js";
import { picker } from "../board/picker.js";
import { iconButton, logList } from "../board/playback.js";
import { rulesButton } from "../board/rules_view.js";

const PAUSES = { Slow: 1100, Normal: 450, Fast: 90, Instant: 0 };

/** Who plays, forks, new games and replay files. */
function gamePanel(link, state, act) {
  const players = seatMenus((bots) => act("fork", { bots, edited: false }));
  const branches = h("select", { onchange: () => act("open_branch", { number: Number(branches.value) }) });
  const seed = h("input", { type: "text", inputMode: "numeric", placeholder: "any" });
  const fork = (edited) => () => act("fork", { bots: players.values(), edited });
  const forkEdited = button("Fork with the edited design", fork(true));
  const choices = choiceMenus();
  const newGame = (seed) => act("new_game", { bots: players.values(), seed, chosen: choices.values() });
  const restart = button("Restart this deal with it", () => newGame(state().seed));
  const edited = h(".row.edited-note", null, h("span.grow", null, "The design differs from the one in this game."), forkEdited, restart);

  const opener = (label, request) => filePicker(label, ".json", link, (name, buffers) => act(request, { name }, { buffers }));
  const saver = (label, request, kind) =>
    button(label, async () => download(await link.ask(request), `${state().title.toLowerCase().replace(/\W+/g, "-")}-${state().seed}.${kind}.json`));

  const element = h(
    ".game-panel",
    null,
    h(".row.fields", null, players, button("Fork here", fork(false)), labelled("Game", branches)),
    h(".row.fields", null, choices, labelled("Seed", seed), button("New game", () => newGame(seed.value))),
    h(".row.fields", null, saver("Save game", "save_game", "game"), opener("Resume game", "resume"),
      saver("Save replay", "download", "replay"), opener("Load replay", "upload")),
  );
  element.editedNote = edited;
  element.show = (now) => {
    players.show(now.seats.length === 1 ? ["Played by"] : now.seats, now.player_choices, now.players);
    setOptions(branches, now.branches.map((name, at) => [at, `${at + 1}. ${name}`]), now.branch);
    choices.show(now.choices);
    edited.hidden = !now.design_edited;
  };
  return element;
}

/** Keep a person's game in this browser, and hand back the one kept from the last visit. Python checks it. */
function keepGame(model, link) {
  const key = `playtest-workbench game ${model.get("state").keep_as}`;
  model.on("change:kept", () => {
    try {
      if (model.get("kept")) localStorage.setItem(key, model.get("kept"));
      else localStorage.removeItem(key);
    } catch {
      link.say("This browser will not keep your game. Use Save game before you leave.");
    }
  });
  let kept = null;
  try {
    kept = localStorage.getItem(key);
  } catch {
    return; // storage is turned off, which the first move reports
  }
  if (kept) link.ask("resume", { name: "the game kept in this browser" }, { buffers: [new TextEncoder().encode(kept).buffer] });
}

function render({ model, el }) {
  const root = mount(el, "stepper");
  const link = connect(model, root);
  const state = () => model.get("state");
  let unit = "Move";
  let playing = null;

  function act(request, args, options) {
    stop();
    return link.ask(request, args, options);
  }
  const step = (forward) => act("step", { by: unit, forward });
  const seek = (position) => act("seek", { position }, { merge: "seek" });

  function stop() {
    playing = null;
    autoplay.textContent = "Autoplay";
  }

  /** Step on to the end, or to where a person must decide. */
  async function play(by) {
    const run = (playing = {});
    autoplay.textContent = "Pause";
    while (playing === run && (state().position < state().last || state().playing_ahead)) {
      await new Promise((resume) => setTimeout(resume, PAUSES[speed.value]));
      if (playing !== run) return;
      if (speed.value === "Instant") await link.ask("seek", { position: state().last });
      else if (!(await link.ask("step", { by: by(), forward: true })).result || state().moves.length) break;
    }
    if (playing === run) stop();
  }

  const backward = [iconButton("Start", () => seek(0)), iconButton("Back", () => step(false))];
  const forward = [iconButton("Forward", () => step(true)), iconButton("End", () => seek(state().last))];
  const autoplay = h("button.autoplay", { type: "button", onclick: () => (playing ? stop() : play(() => unit)) }, "Autoplay");
  const units = segments("Step by", ["Event", "Move", "Phase", "Round"], (name) => units.show((unit = name)));
  const speed = setOptions(h("select", { "aria-label": "Speed" }), Object.keys(PAUSES).map((name) => [name, name]), "Normal");
  const view = h("select", { "aria-label": "View", onchange: () => act("view_as", { seat: view.value === "" ? null : Number(view.value) }) });
  const scrub = h("input.grow", { type: "range", min: 0, "aria-label": "Position in the game", oninput: () => seek(Number(scrub.value)) });
  const heading = h("b.heading");
  const board = h(".board");
  const problem = h(".alert", { hidden: true });
  const log = logList(seek);
  queueMicrotask(() => root.append(closerLook(board, link)));
  const moves = picker(board, async (pick) => {
    if (link.pending((call) => call.request === "choose")) return;
    const { error } = await act("choose", { pick, version: state().version });
    if (!error) play(() => "Event");
  });
  const games = gamePanel(link, state, act);
  const advice = advicePanel((bot) => link.ask("consult", { bot }), seek);
  const handOver = handOverScreen(root, (seat) => act("view_as", { seat }));
  const docked = dock(board, problem, moves, handOver);
  const showAdvice = () => advice.show(state(), model.get("advice"));

  fill(
    root,
    games.editedNote,
    h(".row.toolbar", null, h(".row.tight", null, backward, forward), units, h(".row.tight", null, autoplay, speed), h("span.grow"), view),
    h(".row.scrub", null, heading, scrub, rulesButton(link, root)),
    link.alert,
    handOver.screen,
    h(".stepper-body", null, h(".table", null, docked, board), h(".log-frame", null, log)),
    advice,
    games,
  );
  root.onkeydown = (event) => {
    if (!["ArrowLeft", "ArrowRight"].includes(event.key) || event.target.matches("input, select")) return;
    event.preventDefault();
    step(event.key === "ArrowRight");
  };
  root.tabIndex = -1;

  let shownVersion = 0;
  let width = 0;
  function show() {
    const now = state();
    root.dataset.position = now.position;
    heading.textContent = now.heading;
    scrub.max = now.last;
    if (!link.pending()) scrub.value = now.position;
    backward.forEach((each) => each.setAttribute("aria-disabled", now.position === 0));
    [...forward, autoplay].forEach((each) => each.setAttribute("aria-disabled", now.position === now.last));
    setOptions(view, [["", "Full view"], ...now.seats.map((seat, at) => [at, now.seats.length === 1 ? "Your view" : `As ${seat}`])], now.viewer ?? "");
    problem.hidden = !now.error;
    problem.textContent = now.error;
    games.show(now);
    handOver.show(now.hand_over.map((seat) => [seat, now.seats[seat]]), !now.moves.length);
    advice.hidden = !now.advisers.length;
    showAdvice();
    if (now.playing_ahead && width && !link.pending()) link.ask("shown", { width }, { merge: "shown", quiet: true });
    if (shownVersion === now.version) return;
    shownVersion = now.version;
    const hadFocus = root.contains(document.activeElement);
    showSvg(board, now.board);
    moves.show(now.moves, now.prompt || now.log.at(-1)[2]);
    docked.show(now.hand);
    if (hadFocus && !root.contains(document.activeElement)) root.focus({ preventScroll: true });
    log.show(now.log);
  }

  const sizes = new ResizeObserver(() => {
    if (!board.clientWidth || Math.abs(board.clientWidth - width) < 24) return;
    width = board.clientWidth;
    link.ask("shown", { width }, { merge: "shown", quiet: true });
  });
  sizes.observe(board);
  units.show(unit);
  link.onsettled = show;
  model.on("change:state", show);
  const comeIntoView = () => model.get("summons") && setTimeout(() => root.scrollIntoView({ block: "nearest" }), 100);
  model.on("change:summons", comeIntoView);
  comeIntoView();
  model.on("change:advice", showAdvice);
  if (state().keep_as) keepGame(model, link);
  show();
  return () => {
    stop();
    sizes.disconnect();
  };
}

export default { render };
