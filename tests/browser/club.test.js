// The pages of an event that people play, whose results are typed.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Scratch, follow, shown, texts, visit, waitForText } from "./support.js";

const LONG = "Zoë van der Berg-Müller";

/** A Swiss of five after its first round, in which one game was won by default. */
function afterOneRound(t) {
  const players = JSON.stringify(["Ann", "Bo", "Cy", LONG, "Ed"]);
  const scratch = new Scratch(
    t,
    `game = "amazons"\nformat = "swiss"\nrounds = 3\nplayers = ${players}\n`,
  );
  const rows = scratch.agon("pair", "cup.toml", "--csv").trim().split(/\r?\n/).slice(1, 3);
  const [played, defaulted] = rows.map((row) => row.split(",").slice(2, 4));
  scratch.agon("result", "cup.toml", ...played, "1-0", "--margin", "2.5");
  scratch.agon("result", "cup.toml", ...defaulted, "1-0", "--default");
  const bye = JSON.parse(players).find((name) => ![...played, ...defaulted].includes(name));
  return { scratch, played, bye };
}

test("a typed result has no board, and a default is said not to be rated", async (t) => {
  const { scratch, played } = afterOneRound(t);
  await visit(`${scratch.report("results")}#event=cup`, async (page) => {
    await waitForText(page, "#ending", "the moves were not recorded");
    assert.equal(await page.locator("#board:visible, #play:visible").count(), 0);
    await waitForText(page, "#ratings .note", "won by default is not rated");
    await follow(page, `event=cup&player=${played[0]}`);
    await waitForText(page, ".facts", /place \d of 5, with 1 point/);
    await follow(page, `player=${played[0]}`);
    await waitForText(page, "#ratings small", "first played in cup");
    await follow(page, "");
    await waitForText(page, "#ratings .note", "won by default is not rated");
  });
});

test("a player's page says which points are from byes", async (t) => {
  const { scratch, bye } = afterOneRound(t);
  await visit(`${scratch.report()}#player=${bye}`, (page) =>
    waitForText(page, ".facts", "with 1 point (1 from byes)"),
  );
});

test("a projector keeps a round's results until the next is paired", async (t) => {
  const { scratch } = afterOneRound(t);
  await visit(`${scratch.report()}#view=projector`, async (page) => {
    assert.deepEqual(await shown(page, "#rounds .middle a"), ["1-0", "1-0 default"]);
  });
  scratch.agon("pair", "cup.toml");
  await visit(`${scratch.report()}#view=projector`, async (page) => {
    assert.deepEqual(await shown(page, ":is(h2, h3)"), ["Round 2", "Standings"]);
  });
});

test("won and lost are offered once the list is about someone", async (t) => {
  const { scratch, played } = afterOneRound(t);
  await visit(scratch.report(), async (page) => {
    assert.ok(!(await texts(page, "[name=result] option")).includes("Won"));
    await follow(page, `engine=${played[0]}`);
    assert.ok((await texts(page, "[name=result] option")).includes("Won"));
  });
});
