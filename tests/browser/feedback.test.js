// A student's page.

import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { Scratch, builtin, patient, texts, visit, waitForText } from "./support.js";

const pageOf = (scratch, name) =>
  pathToFileURL(path.join(scratch.folder, "marks", `${name}.html`)).href;

test("a lost game opens at the turn that lost it, and a page without games is quiet", async (t) => {
  const engines = builtin("baseline") + builtin("ann", "random") + builtin("bo", "random");
  const event = `${patient("amazons-6")}pairs = 3\n${engines}withdrawn = true\n`;
  const scratch = new Scratch(t, event);
  scratch.agon("run", "cup.toml");
  scratch.agon("grade", "results/cup", "--against", "baseline", "--out", "marks");

  await visit(pageOf(scratch, "ann"), async (page) => {
    await waitForText(page, "#games-count", "6 games");
    const link = page.locator("#losses a").last();
    const turn = (await link.textContent()).replace("Turn ", "");
    await link.click();
    await page.waitForSelector("#viewer:focus");
    assert.equal(await page.inputValue("#turn"), turn);
  });
  await visit(pageOf(scratch, "bo"), async (page) => {
    assert.deepEqual(await texts(page, ".verdict .tag"), ["Withdrawn"]);
    assert.equal(await page.locator("#games").isVisible(), false);
  });
});
