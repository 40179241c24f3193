import { button, connect, fill, h, labelled, mount, rebuild, showSvg } from "../common/dom.js";
import { dock } from "../board/dock.js";
import { addressOf, copyBox, feedbackForm, isPublished, remember } from "./feedback.js";
import { closerLook } from "../board/closer_look.js";
import { picker } from "../board/picker.js";
import { iconButton, logList } from "../board/playback.js";
import { rulesButton } from "../board/rules_view.js";

const [SHORTEST_PAUSE, LONGEST_PAUSE, CATCHING_UP] = [50, 550, 3500];

function invitation(key, [seat, secret]) {
  const url = new URL(addressOf({ game: key, seat: secret }), location.href).href;
  const trust = isPublished && h(".help", null, "It holds the whole game, hidden cards too, so it rests on trust. Then open the link that comes back.");
  return h(".invitation", null, h("b", null, `Send this link to whoever plays ${seat}`), copyBox(url, `Link for ${seat}`), trust);
}

/** Someone who came by a friend's link has seen no form. They are asked once. */
function nameQuestion(link) {
  const name = h("input", { type: "text", maxLength: 40, autocomplete: "nickname", required: true });
  function answer(event) {
    event.preventDefault();
    if (event.type === "submit") link.ask("sign", { name: remember("name", name.value) });
    remember("asked for a name", "yes");
    form.hidden = true;
  }
  const form = h("form.naming", { onsubmit: answer }, labelled("What should the designer call you?", name), h("button.primary", { type: "submit" }, "Save"), button("Skip", answer));
  form.show = () => (form.hidden = Boolean(remember("name") || remember("asked for a name")));
  return form;
}

function render({ model, el }) {
  const root = mount(el, "seat");
  const link = connect(model, root);
  const state = () => model.get("state");
  let following = true; // whether new moments are played through as they come
  let pause = 0;
  let timer = 0;
  let commented = null;

  function seek(position) {
    following = position >= state().last;
    link.ask("seek", { position }, { merge: "seek" });
  }
  const steps = [iconButton("Back", () => seek(state().position - 1)), iconButton("Forward", () => seek(state().position + 1)), iconButton("End", () => seek(1e9))];
  const heading = h("h2");
  const you = h(".faint");
  const invitations = h();
  const problem = h(".alert", { hidden: true });
  const board = h(".board");
  const log = logList(seek);
  queueMicrotask(() => root.append(closerLook(board, link)));
  const moves = picker(board, (pick) => {
    following = true;
    if (!link.pending((call) => call.request === "choose")) link.ask("choose", { pick, ticket: state().ticket, name: remember("name") });
  });
  // Cards are small on a phone, so the one that is touched is also given in words.
  const reading = h("p.touched", { hidden: true });
  function read({ target }) {
    const shape = target.closest("g:has(> title)");
    reading.textContent = shape?.querySelector("title").textContent ?? "";
    reading.hidden = !reading.textContent || !matchMedia("(hover: none)").matches;
  }
  board.addEventListener("click", read, true);
  const handOver = h(".row.hand-over");
  const cover = h(".cover");
  const moment = h("p.faint");
  const commentForm = feedbackForm({ label: "Your comment", action: "Send comment", thanks: "Sent. Thank you!", required: true },
    ({ name, text }) => link.ask("comment", { name, text, position: commented }));
  const comment = h("details", { ontoggle: pinMoment }, h("summary", null, "Comment on this moment"), moment, commentForm);
  const ratingForm = feedbackForm({ label: "Anything to add?", action: "Send rating", thanks: "Rated. Thank you!", rated: true }, (said) => link.ask("rate", said));
  const rating = h("details", null, h("summary", null, "Rate this game"), ratingForm);
  const again = h("a.button.primary", null, "Play again");
  const ending = h(".ending");
  const notes = h(".seat-notes", null, comment, rating);
  const version = h("p.help");
  const naming = nameQuestion(link);
  const docked = dock(board, problem, moves, reading, handOver);

  fill(root, h(".row.toolbar", null, h(".grow", null, heading, you), h(".row.tight", null, rulesButton(link, root), steps)), naming, invitations, link.alert, cover, ending,
    h(".stepper-body", null, h(".table", null, docked, board), h(".log-frame", null, log)), notes, version);
  root.tabIndex = -1;
  root.onkeydown = (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step && !event.target.matches("input, textarea")) seek(state().position + step);
  };

  /** Once something is typed, the comment stays with its moment while the game goes on. */
  function pinMoment() {
    if ((commented !== null && commentForm.querySelector("textarea").value) || !state().log) return;
    commented = state().position;
    moment.textContent = state().moment;
  }

  function follow({ position, last }) {
    clearTimeout(timer);
    if (position === last) [following, pause] = [true, 0];
    else if (following && !link.pending()) {
      const wait = pause;
      pause = Math.max(SHORTEST_PAUSE, Math.min(pause || LONGEST_PAUSE, CATCHING_UP / (last - position)));
      timer = setTimeout(() => link.ask("seek", { position: position + 1 }, { quiet: true }), wait || (justMoved ? pause : 0));
    }
  }

  let [table, drawn, justMoved, wasOver] = ["", "", false, false];
  function show() {
    const now = state();
    root.hidden = !now.table;
    if (now.table !== table) {
      [table, drawn, following, wasOver, comment.open, rating.open] = [now.table, "", true, false, false, false];
      commentForm.open(`comment ${table}`);
      ratingForm.open(`rating ${table}`, now.rating);
      comment.open = Boolean(commentForm.querySelector("textarea").value);
      commented = null;
      naming.show();
      // The site's own heading gives way to the board, once the lobby has scrolled to the top.
      if (table) setTimeout(() => root.offsetHeight > innerHeight && !scrollY && root.scrollIntoView(), 150);
      link.say("");
    }
    problem.hidden = !now.error;
    problem.textContent = now.error;
    root.toggleAttribute("data-covered", Boolean(now.is_covered));
    cover.hidden = !now.is_covered;
    if (!now.log) {
      showSvg(board, "");
      log.show([]);
      moves.show([], (drawn = ""));
      docked.show();
      rebuild(cover, now.table, () => [h("h2", null, `Pass the screen to ${now.you}`), h("p.faint", null, "The board is covered until they are ready."),
        button(`I am ${now.you}`, () => link.ask("take_seat"), { className: "wb-primary" })]);
      if (now.is_covered) cover.querySelector("button").focus();
      return;
    }
    heading.textContent = now.heading;
    you.textContent = now.you && `You are ${now.you}`;
    version.textContent = `You are playing ${now.version}. Every move is saved${isPublished ? " in this browser" : ""}, so you can leave and come back by this page's link.`;
    steps.forEach((step, at) => step.setAttribute("aria-disabled", now.position === (at ? now.last : 0)));
    const wasInviting = invitations.hasChildNodes();
    rebuild(invitations, now.invitations, () => now.invitations.map((each) => invitation(now.key, each)));
    if (isPublished && !wasInviting && now.invitations.length) invitations.scrollIntoView({ block: "nearest" });
    handOver.hidden = !now.hand_over.length;
    rebuild(handOver, [now.hand_over, now.moves.length > 0], () => now.hand_over.map(([seat, name]) =>
      button(`Hand over to ${name}`, () => link.ask("cover", { seat }), { className: now.moves.length ? "" : "wb-primary" })));
    if (now.is_over && !wasOver) {
      wasOver = rating.open = true;
      setTimeout(() => ending.scrollIntoView({ block: "nearest" }), LONGEST_PAUSE);
    }
    ending.hidden = !wasOver;
    moves.hidden = now.is_over; // the ending says it
    again.href = addressOf({ game: now.key });
    rebuild(ending, [table, wasOver], () => (wasOver ? [h("h2", null, now.prompt), rating, again] : (notes.append(rating), [])));
    const picture = JSON.stringify([now.board, now.moves, now.prompt]);
    if (picture !== drawn) {
      drawn = picture;
      reading.hidden = true;
      const hadFocus = root.contains(document.activeElement);
      showSvg(board, now.board);
      moves.show(now.moves, now.prompt);
      docked.show(now.hand);
      if (now.moves.length && !now.invitations.length && !comment.open && !rating.open) docked.reveal();
      if (hadFocus && !root.contains(document.activeElement)) root.focus({ preventScroll: true });
    }
    if (root.dataset.position !== `${table} ${now.position}`) log.show(now.log);
    root.dataset.position = `${table} ${now.position}`;
    justMoved = link.pending((call) => call.request === "choose") || (justMoved && now.position < now.last);
    pinMoment();
    follow(now);
  }

  let width = 0;
  const sizes = new ResizeObserver(() => {
    if (board.clientWidth && Math.abs(board.clientWidth - width) >= 24) link.ask("shown", { width: (width = board.clientWidth) }, { merge: "shown", quiet: true });
  });
  sizes.observe(board);
  link.ask("shown", { width: Math.min(innerWidth - 34, 880) }, { quiet: true });
  link.onsettled = show;
  model.on("change:state", show);
  show();
  return () => {
    clearTimeout(timer);
    sizes.disconnect();
  };
}

export default { render };
