// The live page. Each engine waits at a gate, so the test says when a move is made.

import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";

import { Scratch, gated, patient, shownPosition, texts, visit, waitForText } from "./support.js";

function gatedEvent(t) {
  const scratch = new Scratch(t, patient("amazons-6") + gated("ash") + gated("elm"));
  for (const name of ["ash", "elm"]) scratch.write(`${name}/folder`);
  return scratch;
}

async function seeAMoveArrive(scratch, page) {
  await page.waitForSelector("#boards a[data-turn='2'] .white .ticking");
  await page.click("#boards a");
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
  await once(scratch.start("run", "cup.toml").stderr, "data");
  const { url } = await scratch.serve("serve", "results/cup");
  await visit(url, async (page) => {
    await seeAMoveArrive(scratch, page);
    assert.equal(await page.textContent("#games-count"), "0 games");

    scratch.write("elm/gate");
    await waitForText(page, "#games-count", "2 games");
    await waitForText(page, "#ending", "wins");
    await waitForText(page, "#live-state", "no run is playing");
    assert.deepEqual(await texts(page, "#standings td:nth-child(3)"), ["2", "2"]);
    await page.click("#games-rows a[title='elm~ash~1']");
    await waitForText(page, "#white", "elm");
  });
});

test("agon run --serve shows its own run", async (t) => {
  const scratch = gatedEvent(t);
  const { url } = await scratch.serve("run", "cup.toml", "--serve");
  await visit(url, (page) => seeAMoveArrive(scratch, page));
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
    assert.deepEqual(await texts(page, "#pairings .won"), ["Cy"]);
    assert.equal((await texts(page, "#standings .name"))[0], "Cy");

    scratch.agon("result", "cup.toml", "di", "bo", "+-");
    scratch.agon("pair", "cup.toml");
    await waitForText(page, "#pairings h2", "Round 2");
    assert.deepEqual(await texts(page, "#rounds .middle a"), ["0-1", "1-0 default"]);
    await page.click("#rounds a");
    await waitForText(page, "#ending", "Cy wins by 2.5");
  });
});
