// Starts a game if none is open, makes so many moves, waits until the site is kept offline, and gives the log.
async (moves) => {
  const seen = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const until = async (found) => { for (let at = 0; !found(); at++) await new Promise((done, fail) => at > 3000 ? fail(new Error(document.body.innerText)) : setTimeout(done, 20)); return found(); };
  const isSettled = () => !document.querySelector("[data-waiting]");
  await until(() => seen(".wb-starting, .wb-board svg")[0]);
  seen(".wb-starting button")[0]?.click();
  for (let made = 0; ; made++) {
    await until(() => isSettled() && seen(".wb-picker[data-deciding], .wb-ending")[0]);
    if (made === moves || seen(".wb-ending")[0]) break;
    seen(".wb-picker button").find((each) => each.textContent === "All moves")?.click();
    seen(".wb-move")[0].click();
  }
  await until(() => document.body.innerText.includes("works offline"));
  return document.querySelector(".wb-log-frame").innerText;
}
