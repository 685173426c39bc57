// The list of games, and the tables that lead to it.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  FIELD,
  Scratch,
  builtin,
  follow,
  listed,
  patient,
  reload,
  settled,
  shown,
  texts,
  visit,
  waitForText,
} from "./support.js";

test("the filters and the crosstable choose the games that they name", async (t) => {
  const scratch = new Scratch(t, `${patient("amazons-6")}pairs = 3\n${FIELD}`);
  scratch.agon("run", "cup.toml");
  const ids = (passes) =>
    scratch
      .games()
      .filter(passes)
      .map(({ id }) => id)
      .sort();
  const winner = ({ white, black, result }) => (result === "1-0" ? white : black);

  await visit(scratch.report(), async (page) => {
    const first = await listed(page);
    await page.click("#later");
    assert.deepEqual([...first, ...(await listed(page))].sort(), ids(Boolean));

    await page.selectOption("[name=engine]", "elm");
    assert.deepEqual(
      await listed(page),
      ids(({ id }) => id.includes("elm")),
    );
    await page.selectOption("[name=result]", "won");
    await reload(page);
    assert.deepEqual(
      await listed(page),
      ids((game) => winner(game) === "elm"),
    );

    await page.click("#crosstable a[href='#engine=ash&opponent=dice']");
    await waitForText(page, "#games-count", /^6 of 18 games/);
    assert.deepEqual(
      await listed(page),
      ids(({ id }) => !id.includes("elm")),
    );
    await page.click("#games-rows tr:has(a[title='dice~ash~2']) td.middle");
    await waitForText(page, "#white", "dice");
    assert.match(page.url(), /#engine=ash&opponent=dice&game=dice~ash~2$/);
  });
});

test("Back, reload and a copied link keep the filter, the page and the game", async (t) => {
  const scratch = new Scratch(t, `${patient("amazons-6")}pairs = 10\n${FIELD}`);
  scratch.agon("run", "cup.toml");
  const { url } = await scratch.serve("serve", "results");
  const state = async (page) => [
    await page.inputValue("[name=engine]"),
    await page.textContent("#games-page"),
    await listed(page),
    await texts(page, "#viewer .player .name, #link"),
  ];
  const use = async (page) => {
    await page.selectOption("[name=engine]", "elm");
    await page.click("#later");
    await page.locator("#games-rows a").nth(5).click();
    await page.waitForSelector("#games-rows tr:nth-child(6)[aria-current]");
    await page.click("#back");
    await page.waitForURL(/turn=/);
    const chosen = await state(page);
    assert.deepEqual(chosen.slice(0, 2), ["elm", "2 / 3"]);

    await page.click("header .copy");
    await waitForText(page, "header .copy", "Copied");
    const copied = await page.evaluate(() => navigator.clipboard.readText());
    await visit(copied, async (other) => assert.deepEqual(await state(other), chosen));
    await reload(page);
    assert.deepEqual(await state(page), chosen);

    await page.click("#standings a:has-text('dice')");
    await waitForText(page, "h1", "dice");
    await page.goBack();
    await waitForText(page, "h1", "cup");
    await settled(page);
    assert.deepEqual(await state(page), chosen);
    for (const [engine, number] of [
      ["elm", "2 / 3"],
      ["elm", "1 / 3"],
      ["", "1 / 4"],
    ]) {
      await page.goBack();
      await waitForText(page, "#games-page", number);
      assert.equal(await page.inputValue("[name=engine]"), engine);
    }
  };
  await visit(`${url}#event=cup`, use, { permissions: ["clipboard-read", "clipboard-write"] });
});

test("an unknown filter is said, and rows and endings tell what they are", async (t) => {
  const scratch = new Scratch(t, patient("amazons-6") + FIELD);
  scratch.agon("run", "cup.toml");
  await visit(`${scratch.report()}#engine=oak`, async (page) => {
    assert.equal(await page.textContent("#games-count"), "0 of 6 games");
    assert.deepEqual(await shown(page, "#unknown-filter"), [
      "No game in this list has the engine “oak”.",
    ]);
    await follow(page, "winner=ash");
    assert.match((await shown(page, "#notice"))[0], /^“winner=ash” in the address is unknown/);
    assert.deepEqual(await shown(page, "#unknown-filter"), []);
    assert.deepEqual(
      await texts(page, "#games-rows a"),
      [1, 2, 3, 4, 5, 6].map((it) => `▸ ${it}`),
    );
    const endings = new Set(await texts(page, "#games-rows td:nth-child(5)"));
    assert.ok(endings.has("counted"));
    assert.deepEqual(new Set(await texts(page, "#games-terms dt")), endings.add("Margin"));
  });
});

test("the games of a match in a folder are listed by build, and open by their own ids", async (t) => {
  const scratch = new Scratch(t, patient("amazons-6") + FIELD);
  scratch.agon("run", "cup.toml");
  const flags = "--game amazons-6 --time 99/move --pairs 1 --out results/m".split(" ");
  scratch.agon("match", "greedy", "random", ...flags);
  await visit(`${scratch.report("results")}#engine=random`, async (page) => {
    assert.deepEqual(await listed(page), ["m/baseline~candidate~1", "m/candidate~baseline~1"]);
    await page.click("#games-rows a[title='m/baseline~candidate~1']");
    await waitForText(page, "#white", "baseline");
  });
});

test("a CSV file has a list with its reasons, pages of players, and no board", async (t) => {
  const scratch = new Scratch(t);
  scratch.write("club.csv", "white,black,result,reason\nann,bob,1-0,\nbob,ann,1/2-1/2,agreed\n");
  await visit(scratch.report("club.csv"), async (page) => {
    await page.selectOption("[name=result]", "draw");
    assert.deepEqual(await shown(page, "#games-rows td"), ["2", "bob", "½-½", "ann", "agreed"]);
    assert.equal(await page.locator("#viewer:visible, #games-rows a").count(), 0);
    await page.click("#standings a:has-text('ann')");
    await waitForText(page, "h1", "ann");
    assert.deepEqual(await shown(page, "#opponents tbody tr"), ["bob 2 1 1 0 0 75%"]);
  });
  scratch.write("ladder.csv", "winner,loser\nann,bob\n");
  for (const [file, titles] of [
    ["club.csv", ["White", "Black"]],
    ["ladder.csv", ["Player", "Opponent"]],
  ]) {
    await visit(scratch.report(file), async (page) =>
      assert.deepEqual(await texts(page, "#first-title, #second-title"), titles),
    );
  }
});

test("the report on games.csv leaves the event's own, and has its endings", async (t) => {
  const scratch = new Scratch(t, patient("amazons-6") + FIELD);
  scratch.agon("run", "cup.toml");
  const [full, table] = [scratch.report(), scratch.report("results/cup/games.csv")];
  const endings = [];
  for (const url of [full, table]) {
    await visit(url, async (page) => {
      assert.equal(await page.isVisible("#board"), url === full);
      endings.push(await texts(page, "#games-rows td:nth-child(5)"));
    });
  }
  assert.deepEqual(endings[1], endings[0]);
});

test("a large event says which games it can replay", async (t) => {
  const scratch = new Scratch(t, patient("amazons-6") + builtin("ash") + builtin("elm"));
  scratch.agon("run", "cup.toml");
  scratch.editJournal("cup", (line) =>
    line.type === "game"
      ? Array.from({ length: 50_000 }, (_, at) => ({ ...line, pair: at + 1 }))
      : { ...line, pairs: 50_000 },
  );

  await visit(scratch.report(), async (page) => {
    assert.ok(Buffer.byteLength(scratch.read("results/cup/report.html")) < 10e6);
    assert.deepEqual(await texts(page, "#standings td:nth-child(3)"), ["100000", "100000"]);
    const [, replays] = (await page.textContent("#games-note")).match(/can replay ([\d,]+) games/);
    await page.check("[name=replay]");
    assert.equal(await page.textContent("#games-count"), `${replays} of 100,000 games`);
    await follow(page, "game=ash~elm~2");
    await waitForText(page, "#no-game", "This file has no replay of ash~elm~2.");
  });
});
