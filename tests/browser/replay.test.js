// The board of a report. `agon show` says what it must show.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  Scratch,
  builtin,
  patient,
  reload,
  shownPosition,
  texts,
  visit,
  waitForText,
} from "./support.js";

function played(t, game) {
  const scratch = new Scratch(t, patient(game) + builtin("ash") + builtin("elm"));
  scratch.agon("run", "cup.toml");
  const { id, moves } = scratch.games()[0];
  const after = (turn) => {
    const shown = scratch.agon("show", "results/cup", id, "--turn", String(turn));
    return shown.trim().split("\n").at(-1).split(" ")[0];
  };
  return { url: `${scratch.report()}#game=${id}`, moves: moves.split(" "), after };
}

for (const game of ["amazons", "neutron"]) {
  test(`a game of ${game} is replayed by keyboard to its last position`, async (t) => {
    const { url, moves, after } = played(t, game);
    await visit(`${url}&turn=0`, async (page) => {
      assert.equal(await shownPosition(page), after(0));
      for (const [index, move] of moves.entries()) {
        await page.keyboard.press("ArrowRight");
        assert.equal(await shownPosition(page), after(index + 1), `after ${move}`);
        assert.ok((await page.textContent("#move")).startsWith(move));
      }
      const pointers = await page.locator("#board .slide, #board .shot").count();
      assert.equal(pointers, moves.at(-1).split(/[/,]/).length);
      assert.equal((await page.locator("#board .held").count()) > 0, game === "amazons");
      assert.match((await texts(page, "#charts figcaption")).at(-1), /^Time a move\d/);
    });
  });
}

test("the controls jump and play, and the address leads back to the turn", async (t) => {
  const { url, moves, after } = played(t, "amazons-6");
  const last = moves.length;
  await visit(url, async (page) => {
    assert.equal(await shownPosition(page), after(last));
    assert.match((await texts(page, "#charts figcaption"))[0], /^Evaluation, for White[-+\dWB]/);
    await page.keyboard.press("Home");
    assert.equal(await page.textContent("#move"), "Start");
    await page.click("#all-moves summary");
    await page.click("#moves button[value='5']");
    await page.waitForURL(/&turn=5$/);
    await reload(page);
    assert.equal(await shownPosition(page), after(5));

    await page.fill("#turn", String(last - 2));
    await page.click("#play");
    await waitForText(page, "#link", `Turn ${last} of`);
    await page.waitForSelector("#play[aria-pressed=false]");
    await page.click("#back");
    assert.equal(await shownPosition(page), after(last - 1));
  });
});

test("a defective territory is hatched, and each side's moves are counted", async (t) => {
  const scratch = new Scratch(t, patient("amazons-6") + builtin("ash") + builtin("elm"));
  scratch.agon("run", "cup.toml");
  const opening = "1*1***/*Q****/******/******/******/q2*** w";
  scratch.editJournal("cup", (line) =>
    line.type === "game" ? { ...line, opening, moves: "", opening_turns: 0 } : line,
  );
  await visit(scratch.report(), async (page) => {
    assert.equal(await page.locator("#board use[href='#hatch']").count(), 2);
    assert.deepEqual(await texts(page, "#viewer .holding"), ["2 moves left", "1 move left"]);
  });
});

test("a won position is said to be won, and each side has one colour", async (t) => {
  const scratch = new Scratch(t, patient("amazons-6") + builtin("ash") + builtin("elm"));
  scratch.agon("run", "cup.toml");
  scratch.editJournal("cup", (line) =>
    line.type === "game" ? { ...line, evals: [150, -100, 20_000, -19_999] } : line,
  );
  await visit(`${scratch.report()}#game=ash~elm~1&turn=6`, async (page) => {
    const chart = page.locator("#charts figure").first();
    assert.deepEqual(await chart.locator(".white:is(span), .black:is(span)").allTextContents(), [
      "White wins",
      "White wins",
    ]);
    assert.equal(await chart.locator("text").textContent(), "+2");
    for (const side of ["white", "black"]) {
      const colours = await page.evaluate((name) => {
        const style = (selector) => getComputedStyle(document.querySelector(selector));
        return {
          swatch: getComputedStyle(document.getElementById(name), "::before").backgroundImage,
          others: [
            style(`#board rect.${name}`).fill,
            style(`#charts rect.${name}`).fill,
            style(`#charts polyline.${name}`).stroke,
          ],
        };
      }, side);
      for (const colour of colours.others) assert.ok(colours.swatch.includes(colour), colour);
    }
  });
});
