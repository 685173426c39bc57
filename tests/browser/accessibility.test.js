// Checks each kind of page with axe, on a phone and a laptop, in both themes.

import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import axe from "axe-core";

import { FIELD, PHONE, Scratch, builtin, follow, gated, patient, rogue, visit } from "./support.js";

async function seriousFaults(page) {
  await page.evaluate(axe.source);
  return page.evaluate(async () => {
    for (const details of document.querySelectorAll("details")) details.open = true;
    const { violations } = await window.axe.run({ preload: false, resultTypes: ["violations"] });
    const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
    return serious.flatMap(({ id, nodes }) => nodes.slice(0, 3).map((it) => `${id}: ${it.target}`));
  });
}

async function check(page, what) {
  assert.deepEqual(await seriousFaults(page), [], what);
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.ok(width <= page.viewportSize().width, what);
}

test("the check finds text that is too pale", async (t) => {
  const scratch = new Scratch(t);
  scratch.write("club.csv", "white,black,result\nann,bob,1-0\n");
  await visit(scratch.report("club.csv"), async (page) => {
    await page.$eval("h1", (title) => (title.style.color = "#ddd"));
    assert.deepEqual(await seriousFaults(page), ["color-contrast: h1"]);
  });
});

test("no page has a serious fault, or is wider than its screen", async (t) => {
  const [scratch, start] = [new Scratch(t), patient("amazons-6")];
  const broken = rogue("a broken entry with a long name", "exits");
  scratch.play("cup", `${start}format = "knockout"\n${FIELD}${broken}`);
  scratch.play("open", `${start}format = "swiss"\nrounds = 2\nseed = 2\n${FIELD}${broken}`);
  scratch.play("league", `${start}format = "league"\npairs = 2\nseed = 3\n${FIELD}`);
  scratch.play(
    "tune",
    `game = "amazons-6"\ntime = "50 nodes"\nformat = "tune"\npairs = 4\ntune.params = ["King"]\nsprt.elo1 = 200\n[[engine]]\nbuiltin = "search"`,
  );
  scratch.agon("grade", "results/open", "--against", "ash", "--out", "marks");
  scratch.write("live.toml", start + builtin("ash") + gated("slow"));
  scratch.write("slow/folder");
  scratch.start("run", "live.toml");
  const { url } = await scratch.serve("serve", "results");
  const pages = [
    "event=cup",
    "event=open&engine=oak&odd=1",
    "event=league",
    "event=tune",
    "event=live",
    "event=live&view=projector",
    "player=ash",
    "view=games",
    "event=gone",
  ];
  const feedback = pathToFileURL(path.join(scratch.folder, "marks/dice.html")).href;

  for (const options of [{ colorScheme: "light" }, { colorScheme: "dark" }, PHONE]) {
    const use = async (page) => {
      await page.waitForSelector("#boards a");
      await check(page, "the index");
      for (const hash of pages) {
        await follow(page, hash);
        if (hash.includes("live")) await page.waitForSelector("#boards a");
        await check(page, `${hash} with ${JSON.stringify(options)}`);
      }
    };
    await visit(url, use, options);
    await visit(feedback, (page) => check(page, "a student's page"), options);
  }
});
