// The site of a folder: its index, and the pages of its events and players.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import {
  FIELD,
  Scratch,
  builtin,
  follow,
  listed,
  patient,
  repository,
  rogue,
  settled,
  shown,
  texts,
  visit,
  waitForText,
} from "./support.js";

/** Visits the folder as a file, and then through the server. */
async function visitBoth(scratch, hash, use) {
  await visit(scratch.report("results") + hash, use);
  await visit((await scratch.serve("serve", "results")).url + hash, use);
}

test("the index has each event of every game, with its winner and its own page", async (t) => {
  const scratch = new Scratch(t);
  scratch.play("cup", `${patient("amazons-6")}format = "knockout"\n${FIELD}`);
  scratch.play("open", `${patient("amazons-6")}format = "swiss"\nrounds = 2\nseed = 2\n${FIELD}`);
  scratch.play("friendly", `${patient("amazons-6")}rated = false\nseed = 3\n${FIELD}`);
  scratch.play("quick", patient("neutron") + FIELD);
  const [[ruled]] = scratch.table("results/open/games.csv");
  scratch.agon("rule", "results/open", ruled, "--void", "--note", "storm");
  const winner = (name) => scratch.table(`results/${name}/standings.csv`)[0][1];

  await visitBoth(scratch, "", async (page) => {
    assert.deepEqual(await texts(page, "#events .name"), ["quick", "friendly", "open", "cup"]);
    const states = await shown(page, "#events .state");
    assert.deepEqual(
      states.slice(1),
      ["friendly", "open", "cup"].map((it) => `Finished won by ${winner(it)}`),
    );
    for (const [id, game] of [
      ["ratings", "amazons-6"],
      ["ratings-neutron", "neutron"],
    ]) {
      const rows = scratch.table(`results/ratings-${game}.csv`);
      assert.deepEqual(
        await texts(page, `#${id} .name`),
        rows.map(([, name]) => name),
      );
      const elos = (await texts(page, `#${id} .main`)).map((it) => Number(it.replace(/[≥≤]/, "")));
      rows.forEach(([, , elo], at) => assert.ok(Math.abs(elos[at] - elo) <= 0.5, `${elos}`));
      assert.deepEqual(
        await texts(page, `#${id} td.minor`),
        rows.map((row) => row[4]),
      );
    }

    await page.click("#events a:has-text('cup')");
    await waitForText(page, "#bracket h2", `won by ${winner("cup")}`);
    assert.equal((await texts(page, "#standings .name"))[0], winner("cup"));
    await page.click(".trail a");
    await page.click("#events a:has-text('open')");
    await waitForText(page, "#standings .note", "has a bye");
    await waitForText(page, "#standings .note", "is void: storm");
    await follow(page, "event=gone");
    assert.match(await page.textContent("#missing"), /event “gone”/);
  });
});

test("a server starts on an empty folder, and links keep working as events come", async (t) => {
  const scratch = new Scratch(t);
  fs.mkdirSync(path.join(scratch.folder, "results"));
  const { url } = await scratch.serve("serve", "results");
  await visit(url, async (page) => {
    await waitForText(page, "#events", "no event in this folder yet");
    for (const [seed, name] of ["cup", "a later one"].entries()) {
      scratch.play(name, `${patient("amazons-6")}seed = ${seed}\n${FIELD}`);
      await waitForText(page, `#events tr:has-text('${name}')`, "Finished");
    }
  });
  for (const hash of [
    "#game=cup/elm~dice~1&turn=4",
    "#game=elm~dice~1&turn=4",
    "#event=cup&game=cup/elm~dice~1&turn=4",
  ]) {
    await visitBoth(scratch, hash, async (page) => {
      assert.deepEqual(await texts(page, "h1, #viewer .name"), ["cup", "dice", "elm"]);
      assert.equal(await page.inputValue("#turn"), "4");
    });
  }
  scratch.write("club.toml", `game = "amazons"\nplayers = ["Ann", "Bo"]\n`);
  scratch.agon("pair", "club.toml");
  for (const hash of ["#game=elm~dice~1", "#crosstable"])
    await visitBoth(scratch, hash, async (page) =>
      assert.deepEqual(await texts(page, "h1"), ["cup"]),
    );
  await visitBoth(scratch, "#engine=ash&opponent=elm", async (page) => {
    assert.equal(await page.textContent("#games-count"), "4 of 12 games");
    await follow(page, "event=cup/&engine=ash&opponent=elm");
    assert.deepEqual(await listed(page), ["cup/ash~elm~1", "cup/elm~ash~1"]);
  });
});

test("a player's page has its versions, opponents, forfeits and games", async (t) => {
  const scratch = new Scratch(t);
  const others = builtin("ash") + builtin("elm");
  const builds = [builtin("mine"), rogue("mine", "slips"), rogue("mine", "exits")];
  builds.forEach((mine, at) =>
    scratch.play(`day${at}`, `${patient("amazons-6")}pairs = 4\nseed = ${at}\n${others}${mine}`),
  );
  const games = [0, 1, 2].flatMap((at) => scratch.games(`day${at}`));
  const record = (name) => {
    const own = games.filter(({ id }) => id.includes("mine") && id.includes(name));
    const won = own.filter(({ white, result }) => (white === "mine") === (result === "1-0"));
    return `${name} 24 ${won.length} 0 ${24 - won.length} 8 ${Math.round(won.length / 0.24)}%`;
  };
  await visitBoth(scratch, "", async (page) => {
    await page.click("#ratings a:has-text('mine@2')");
    await waitForText(page, "h1", "mine");
    await settled(page);
    assert.deepEqual(await texts(page, "#ratings .name"), ["mine@3", "mine@2", "mine@1"]);
    assert.deepEqual(await texts(page, "#ratings .series text"), ["@1", "@2", "@3"]);
    assert.equal(await page.locator("#ratings .series .bar").count(), 2);
    assert.equal(await page.locator("#ratings .series .ceiling").count(), 1);
    assert.deepEqual(await shown(page, "#opponents tbody tr"), ["ash", "elm"].map(record));
    assert.deepEqual(await texts(page, "#events .name"), ["day2", "day1", "day0"]);
    assert.equal(await page.textContent("#games-count"), "48 games");
    await page.click("#forfeits a:has-text('16 crash')");
    await waitForText(page, "#games-count", "16 of 48 games");
    assert.equal(await page.locator("#games-rows .name:text-is('mine@3')").count(), 16);
    await page.click("#games-rows a");
    await waitForText(page, "#ending", "mine exited with code 3");
    assert.equal(await page.textContent("h1"), "mine");
  });
});

test("ratings over time have the leaders whose ratings are bounds, and dates", async (t) => {
  const scratch = new Scratch(t);
  const event = fs.readFileSync(path.join(repository, "tournaments/neutron.toml"), "utf8");
  for (const month of [3, 4, 5]) {
    scratch.play(`m${month}`, event.replace(/time = .*/, `time = "120/move"`));
    scratch.editJournal(`m${month}`, (line) =>
      line.type === "game" ? { ...line, started: `2026-0${month}-02T12:00:00Z` } : line,
    );
  }
  await visit(scratch.report("results"), async (page) => {
    assert.deepEqual((await texts(page, "#history .legend li")).sort(), [
      "greedy-1",
      "greedy-2",
      "random",
    ]);
    assert.equal(await page.locator("#history .floor").count(), 6);
    assert.deepEqual((await texts(page, "#history text")).slice(-4), ["Mar", "2026", "Apr", "May"]);
  });
});

test("a league leads with its table, and a tuning run plots its values", async (t) => {
  const scratch = new Scratch(t);
  const league = `${patient("amazons-6")}format = "league"\nprecision = 200\npairs = 8\n`;
  for (const kind of ["random", "greedy"])
    scratch.play("league", league + builtin("ash") + builtin("elm") + builtin("mine", kind));
  const flags = "--game amazons-6 --param Queen --param King --pairs 12 --no-confirm".split(" ");
  scratch.agon("tune", "search", "--time", "50 nodes", ...flags, "--out", "results/tune");
  await visit(`${scratch.report("results")}#event=league`, async (page) => {
    const current = scratch.table("results/league/ratings.csv").map(([, name]) => name);
    assert.deepEqual(await texts(page, "#tables > :first-child .name"), current);
    await waitForText(page, "#tables > :first-child small", "from mine@1");
    await page.click("#ratings a:has-text('mine@2')");
    await waitForText(page, "h1", "mine");
    assert.deepEqual(await texts(page, "#ratings .series text"), ["@1", "@2"]);

    await follow(page, "event=tune");
    const steps = scratch.table("results/tune/tune.csv");
    const changes = [2, 3].map((at) => `${steps[0][at]} → ${steps.at(-1)[at]}`);
    assert.deepEqual(await texts(page, "#tuning b"), changes);
    const points = await page.$$eval("#tuning polyline", (all) =>
      all.map((it) => it.points.length),
    );
    assert.deepEqual(points, [13, 13]);

    await waitForText(page, ".facts", "24 more not counted");
    await follow(page, "view=games");
    await waitForText(page, ".facts", "24 more not counted");
  });
});

test("a Swiss is read by round, with the points that each had before", async (t) => {
  const scratch = new Scratch(
    t,
    `${patient("amazons-6")}format = "swiss"\nrounds = 3\npairs = 2\n${FIELD}`,
  );
  scratch.agon("run", "cup.toml");
  await visit(scratch.report(), async (page) => {
    const points = { ash: 0, elm: 0, dice: 0 };
    for (const round of [1, 2, 3]) {
      await page.click(`#rounds a[data-round='${round}']`);
      await waitForText(page, "#games-count", "4 of 12 games");
      assert.deepEqual(await shown(page, "#rounds h3"), [`Round ${round}`]);
      const names = await shown(page, "#rounds .name");
      const games = scratch.games().filter((game) => game.round === round);
      const winners = games.map(({ white, black, result }) => (result === "1-0" ? white : black));
      const won = names.map((name) => winners.filter((it) => it === name).length);
      assert.deepEqual(await shown(page, "#rounds .middle a"), [won.join("-")]);
      const before = round > 1 ? names.map((name) => `(${points[name]})`) : [];
      assert.deepEqual(await shown(page, "#rounds .side small"), before);
      const bye = Object.keys(points).find((name) => !names.includes(name));
      assert.deepEqual(await shown(page, "#rounds .note"), [`Bye: ${bye}`]);
      for (const name of [...winners, bye, bye, bye, bye]) points[name]++;
    }
  });
});

test("a match says what its candidate and its baseline were", async (t) => {
  const scratch = new Scratch(t);
  const flags = "--game amazons-6 --time 120/move --pairs 2 --out results/test".split(" ");
  scratch.agon("match", "greedy", "random", ...flags);
  await visit(scratch.report("results"), async (page) => {
    assert.match(
      await page.textContent("#events th[scope=row]"),
      /candidate is greedy.*, baseline is random/,
    );
    await follow(page, "event=test");
    assert.match(
      (await texts(page, ".roles li")).join(),
      /^candidate is greedy.*,baseline is random/,
    );
  });
});

test("a long index shows a hundred events at a time, and finds any", async (t) => {
  const scratch = new Scratch(t);
  scratch.play("cup", patient("amazons-6") + builtin("ash") + builtin("elm"));
  const journal = scratch.read("results/cup/journal.jsonl");
  for (let copy = 100; copy < 220; copy++)
    scratch.write(`results/copy-${copy}/journal.jsonl`, journal);
  await visitBoth(scratch, "", async (page) => {
    const rows = page.locator("#events tbody tr:visible");
    await waitForText(page, "#more-events", "These are 100 of 121.");
    assert.equal(await rows.count(), 100);
    await page.fill("#find", "copy-100");
    await page.waitForSelector("#more-events", { state: "hidden" });
    assert.equal(await rows.count(), 1);
    await page.fill("#find", "");
    await page.click("#more-events button");
    await page.waitForSelector("#more-events", { state: "hidden" });
    assert.equal(await rows.count(), 121);
  });
});
