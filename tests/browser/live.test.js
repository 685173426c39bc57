// The live page. Each engine waits at a gate, so the test says when a move is made.

import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";

import {
  PHONE,
  Scratch,
  builtin,
  gated,
  patient,
  shown,
  shownPosition,
  texts,
  visit,
  waitForText,
} from "./support.js";

const LOSES_SERVER = { losesServer: true };

function gatedEvent(t, settings = "") {
  const names = ["ash", "elm"];
  const scratch = new Scratch(t, patient("amazons-6") + settings + names.map(gated).join(""));
  for (const name of names) scratch.write(`${name}/folder`);
  return scratch;
}

/** Settings with which `hero` plays two opponents at once. */
const twoAtOnce = (pairs) =>
  `format = "gauntlet"\nconcurrency = 2\npairs = ${pairs}\n${builtin("hero")}hero = true\n`;

const openGates = (scratch) => ["ash", "elm"].forEach((name) => scratch.write(`${name}/gate`));

/** Starts a run, and a server of its own process. */
async function watchRun(scratch, source = "results/cup") {
  const run = scratch.start("run", "cup.toml");
  await once(run.stderr, "data");
  return { run, ...(await scratch.serve("serve", source)) };
}

/** Has the page note each text that `selector` shows from now on, with the time of its coming. */
const record = (page, selector) =>
  page.evaluate((watched) => {
    window.seen = [];
    new MutationObserver(() => {
      const text = [...document.querySelectorAll(watched)].map((it) => it.textContent).join("|");
      if (text !== window.seen.at(-1)?.text) window.seen.push({ text, time: performance.now() });
    }).observe(document.body, { subtree: true, childList: true, characterData: true });
  }, selector);

async function seeAMoveArrive(scratch, page) {
  await page.waitForSelector("#boards a[data-turn='2'] .white .ticking");
  await page.click("#boards a");
  await page.waitForURL(/game=/);
  await waitForText(page, "#link", "Turn 2 of 2");
  const [before, clock] = [await shownPosition(page), await page.textContent("#white .ticking")];
  await page.locator("#white .ticking", { hasNotText: clock }).waitFor();

  scratch.write("ash/gate");
  await page.waitForSelector("#boards a[data-turn='3'] .black .ticking");
  await waitForText(page, "#link", "Turn 3 of 3");
  const arrows = (position) => position.split("*").length - 1;
  assert.deepEqual([before, await shownPosition(page)].map(arrows), [2, 3]);
  assert.equal(await page.textContent("#white .clock"), "2:00");
}

test("agon serve shows the run of another process, and its tables as games end", async (t) => {
  const scratch = gatedEvent(t);
  await visit((await watchRun(scratch)).url, async (page) => {
    await seeAMoveArrive(scratch, page);
    assert.deepEqual(await shown(page, "#state"), ["Being played, 0 of 2 games"]);
    assert.equal(await page.textContent("#games-count"), "0 games");

    scratch.write("elm/gate");
    await waitForText(page, "#games-count", "2 games");
    await waitForText(page, "#ending", "wins");
    await page.waitForSelector("#live", { state: "hidden" });
    assert.deepEqual(await texts(page, "#standings td:nth-child(3)"), ["2", "2"]);
    await page.click("#games-rows a[title='elm~ash~1']");
    await waitForText(page, "#white", "elm");
  });
});

test("when fewer games run, a board shows its result and then goes", async (t) => {
  const scratch = gatedEvent(t, twoAtOnce(1));
  await visit((await watchRun(scratch)).url, async (page) => {
    await waitForText(page, "#live-state", "2 games running");
    await page.waitForSelector("#boards a:nth-child(2)");
    await record(page, "#boards .outcome");
    scratch.write("ash/gate");
    await waitForText(page, "#state", "2 of 4 games");
    await page.waitForSelector("#boards a[data-game*=ash]", { state: "detached" });
    const seen = await page.evaluate(() => window.seen.map(({ text }) => text));
    assert.ok(
      seen.some((text) => /^(1-0|0-1) · (hero|ash) wins/.test(text)),
      String(seen),
    );
    assert.equal(await page.locator("#boards a").count(), 1);
    assert.equal(await page.textContent("#live-state"), "1 game running");
  });
});

test("a chosen board follows its game again after the run is interrupted", async (t) => {
  const scratch = gatedEvent(t);
  const { run, url } = await watchRun(scratch);
  await visit(url, async (page) => {
    await seeAMoveArrive(scratch, page);
    run.kill("SIGINT");
    await run.exited;
    await waitForText(page, "#state", "Interrupted, 0 of 2 games");
    await waitForText(page, "#ending", "Interrupted");
    assert.equal(await page.locator("#viewer .ticking").count(), 0);

    scratch.start("run", "cup.toml");
    await waitForText(page, "#ending", "Being played");
    await page.waitForSelector("#black .ticking");
    scratch.write("elm/gate");
    await waitForText(page, "#ending", "wins");
  });
});

test("a run that serves ends with its winner, and a click then keeps the board", async (t) => {
  const scratch = gatedEvent(t, 'format = "knockout"\n');
  const { child, url } = await scratch.serve("run", "cup.toml", "--serve");
  const use = async (page) => {
    await seeAMoveArrive(scratch, page);
    openGates(scratch);
    await child.exited;
    await waitForText(page, "#notice", "The run has ended");
    const [[, winner]] = scratch.table("results/cup/standings.csv");
    assert.deepEqual(await shown(page, "#state"), [`Finished won by ${winner}`]);

    const board = await shownPosition(page);
    await page.click("#games-rows a[title='elm~ash~r1~1']");
    await waitForText(
      page,
      "#viewer-note",
      "The server has stopped, so elm~ash~r1~1 cannot be shown.",
    );
    assert.ok(await page.isVisible("#board"));
    assert.equal(await shownPosition(page), board);
    await page.click("#standings a:has-text('ash')");
    await waitForText(page, "#notice", "The page that you chose cannot be shown.");
  };
  await visit(url, use, LOSES_SERVER);
});

test("a run that serves and is interrupted says how far it came", async (t) => {
  const scratch = gatedEvent(t, twoAtOnce(1));
  scratch.write("ash/gate");
  const { child, url } = await scratch.serve("run", "cup.toml", "--serve");
  const use = async (page) => {
    await waitForText(page, "#state", "Being played, 2 of 4 games");
    child.kill("SIGINT");
    await waitForText(page, "#notice", "The run has ended");
    assert.match((await shown(page, "#state"))[0], /^Interrupted, 2 of 4 games hero took/);
    assert.equal(await page.isVisible("#live"), false);
  };
  await visit(url, use, LOSES_SERVER);
  await visit(scratch.report(), (page) => waitForText(page, "#state", "Unfinished, 2 of 4 games"));
});

test("a cut network is said, and the page goes on when it is back", async (t) => {
  const scratch = gatedEvent(t);
  const use = async (page) => {
    await page.waitForSelector("#viewer .ticking");
    await page.context().setOffline(true);
    await waitForText(page, "#notice", "No connection");
    assert.deepEqual(await shown(page, ":is(#state, #ending)"), ["No connection", "No connection"]);
    assert.equal(await page.locator(".ticking").count(), 0);

    await page.context().setOffline(false);
    await page.waitForSelector("#notice", { state: "hidden" });
    assert.deepEqual(await shown(page, ":is(#state, #ending)"), [
      "Being played, 0 of 2 games",
      "Being played",
    ]);
  };
  await visit((await watchRun(scratch)).url, use, LOSES_SERVER);
});

test("a tab that was left gets the final table, or says that its own is old", async (t) => {
  for (const isServerLeft of [true, false]) {
    const scratch = gatedEvent(t);
    const { run, child, url } = await watchRun(scratch);
    const use = async (page) => {
      await page.waitForSelector("#viewer .ticking");
      // The page has seen that it is hidden once it has asked.
      await page.evaluate(
        () =>
          new Promise((asked) =>
            Object.defineProperty(document, "hidden", { configurable: true, get: () => !asked() }),
          ),
      );
      openGates(scratch);
      await run.exited;
      if (!isServerLeft && child.kill()) await child.exited;
      assert.equal(await page.textContent("#games-count"), "0 games");

      await page.evaluate(() => delete document.hidden);
      await waitForText(
        page,
        ...(isServerLeft ? ["#state", "Finished"] : ["#notice", "may be old"]),
      );
      await page.waitForSelector("#ending:not(:has-text('Being played'))");
      assert.doesNotMatch(await page.textContent("#state"), /Being played/);
    };
    await visit(url, use, LOSES_SERVER);
  }
});

test("on a phone, the board stays still while other games end", async (t) => {
  const scratch = gatedEvent(t, twoAtOnce(1));
  const use = async (page) => {
    await page.click("#boards a[data-game*=elm]");
    await page.waitForSelector("#viewer:focus .ticking");
    const top = async () => Math.round((await page.locator("#board").boundingBox()).y);
    const [before, height] = [await top(), await page.evaluate(() => document.body.scrollHeight)];
    scratch.write("ash/gate");
    await waitForText(page, "#games-count", "2 games");
    await page.waitForSelector("#boards a[data-game*=ash]", { state: "detached" });
    assert.ok((await page.evaluate(() => document.body.scrollHeight)) > height + 100);
    assert.ok(Math.abs((await top()) - before) <= 2, `from ${before} to ${await top()}`);
  };
  await visit((await watchRun(scratch)).url, use, PHONE);
});

test("a page that is left alone shows who won before it moves on", async (t) => {
  const scratch = gatedEvent(t, twoAtOnce(1));
  await visit((await watchRun(scratch)).url, async (page) => {
    await waitForText(page, "#live-state", "2 games running");
    await page.waitForSelector("#viewer .ticking");
    const isAsh = (await texts(page, "#viewer .name")).includes("ash");
    await record(page, "#ending");
    scratch.write(isAsh ? "ash/gate" : "elm/gate");
    await waitForText(page, "#viewer .name", isAsh ? "elm" : "ash");
    const seen = await page.evaluate(() => window.seen);
    const won = seen.findIndex(({ text }) => text.includes(" wins"));
    // A busy machine can only lengthen this wait.
    assert.ok(won >= 0 && seen[won + 1].time - seen[won].time > 3000, JSON.stringify(seen));
  });
});

test("the projector's view fills the screen with boards, clocks and standings", async (t) => {
  const scratch = gatedEvent(t, twoAtOnce(1));
  const use = async (page) => {
    await page.click("#events a");
    await page.waitForSelector("#standings");
    await page.click("#projector");
    await page.waitForSelector(".projector #boards a:nth-child(2) .ticking");
    const boxes = (selector) =>
      page.$$eval(selector, (all) => all.map((it) => it.getBoundingClientRect().toJSON()));
    for (const [selector, count, height] of [
      ["#boards .board", 2, 500],
      ["#boards .clock", 4, 40],
      ["#standings .name", 3, 45],
    ]) {
      const all = await boxes(selector);
      assert.equal(all.length, count);
      for (const box of all)
        assert.ok(
          box.height > height && box.right < 1920 && box.bottom < 1080,
          JSON.stringify(box),
        );
    }
    assert.equal(await page.isVisible("#games"), false);
    await page.keyboard.press("Escape");
    await page.waitForSelector("#games");
  };
  const { url } = await watchRun(scratch, "results");
  await visit(url, use, { viewport: { width: 1920, height: 1080 } });
});

test("agon serve shows a club's pairings and standings as results come in", async (t) => {
  const event = `game = "amazons"\nformat = "swiss"\nplayers = ["Ann", "Bo", "Cy", "Di"]\n`;
  const scratch = new Scratch(t, event);
  scratch.agon("pair", "cup.toml");
  const { url } = await scratch.serve("serve", "results/cup");
  await visit(url, async (page) => {
    assert.deepEqual(await texts(page, "#pairings .name"), ["Ann", "Cy", "Di", "Bo"]);
    scratch.agon("result", "cup.toml", "cy", "ann", "1-0", "--margin", "2.5");
    await waitForText(page, "#pairings h2", "1 of 2 to come");
    assert.deepEqual(await texts(page, "#pairings .won .name"), ["Cy"]);
    assert.equal((await texts(page, "#standings .name"))[0], "Cy");

    scratch.agon("result", "cup.toml", "di", "bo", "+-");
    scratch.agon("pair", "cup.toml");
    await waitForText(page, "#pairings h2", "Round 2");
    assert.deepEqual(await texts(page, "#rounds .middle a"), ["0-1", "1-0 default"]);
    await page.click("#rounds a");
    await waitForText(page, "#ending", "Cy wins by 2.5");
  });
});
