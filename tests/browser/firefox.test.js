// The main paths in Firefox. Playwright drives only its own build of that, so these use Puppeteer.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import puppeteer from "puppeteer-core";

import { FIELD, Scratch, builtin, findProgram, gated, patient, shownPosition } from "./support.js";

let firefox;
before(async () => {
  const executablePath = process.env.FIREFOX ?? findProgram("firefox", "firefox-esr");
  firefox = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 120_000 });
});
after(() => firefox?.close());

/** Opens `url`, and hands `use` the page and two functions that wait. Any script error then fails. */
async function visit(url, use) {
  const [page, errors] = [await firefox.newPage(), []];
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => errors.push(String(error)));
  const sees = (selector, text) =>
    page.waitForFunction(
      (place, words) =>
        !document.body.ariaBusy && document.querySelector(place)?.textContent.includes(words),
      { polling: 50 },
      selector,
      text,
    );
  const click = async (selector) => (await page.waitForSelector(selector)).click();
  await page.setViewport({ width: 1280, height: 800 });
  await page.goto(url);
  await use({ page, sees, click });
  await page.close();
  assert.deepEqual(errors, []);
}

test("a folder's file leads from its index to an event, a game and a player, and back", async (t) => {
  const scratch = new Scratch(t);
  scratch.play("cup", patient("amazons-6") + FIELD);
  await visit(scratch.report("results"), async ({ page, sees, click }) => {
    await click("#events a");
    await sees("#games-count", "6 games");
    await page.select("[name=engine]", "dice");
    await sees("#games-count", "4 of 6 games");
    await click("#games-rows a[title='cup/dice~elm~1']");
    await sees("#games-rows [aria-current] td:nth-child(2)", "dice");
    for (const key of ["Home", "ArrowRight", "ArrowRight", "ArrowRight"])
      await page.keyboard.press(key);
    const drawn = scratch.agon("show", "results/cup", "dice~elm~1", "--turn", "3");
    assert.equal(await shownPosition(page), drawn.trim().split("\n").at(-1).split(" ")[0]);
    await page.waitForFunction(() => location.hash.endsWith("turn=3"), { polling: 50 });

    await click("#standings a");
    await sees("#opponents", "dice");
    await page.evaluate(() => history.back());
    await sees("#games-count", "4 of 6 games");
    await sees("#link", "Turn 3 of");
  });
});

test("a served run is followed to its winner, also on a projector", async (t) => {
  const scratch = new Scratch(t, patient("amazons-6") + builtin("ash") + gated("elm"));
  for (const folder of ["elm", "results"]) scratch.write(`${folder}/folder`);
  scratch.start("run", "cup.toml");
  const { child, url } = await scratch.serve("serve", "results");
  await visit(url, async ({ page, sees, click }) => {
    await sees("#events", "Being played");
    await click("#events a");
    await sees("#ending", "Being played");
    await page.evaluate(() => (location.hash = "event=cup&view=projector"));
    await page.waitForFunction(
      () =>
        document.querySelector(".projector #boards .board")?.getBoundingClientRect().height > 500,
      { polling: 50 },
    );
    scratch.write("elm/gate");
    await sees("#state", "Finished won");
    child.kill();
    await sees("#notice", "No connection");
  });
});
