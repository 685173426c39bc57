// What an entrant looks for in an event's page: their forfeits, their name, and their place.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  FIELD,
  PHONE,
  Scratch,
  builtin,
  follow,
  patient,
  program,
  rogue,
  shown,
  texts,
  visit,
} from "./support.js";

/** An engine that talks a lot, and then answers nonsense. */
const CHATTY = `while read -r word _; do
  case $word in
    ugi) echo ugiok ;;
    isready) echo readyok ;;
    go) seq -f 'info depth %g' 40; echo oops >&2; echo 'bestmove z9' ;;
  esac
done`;

/** Whether the first match of `selector` lies within the width of the screen, and is not covered. */
const isReadable = (page, selector) =>
  page
    .locator(selector)
    .first()
    .evaluate((element) => {
      const { top, height } = element.getBoundingClientRect();
      scrollBy(0, top - 200);
      const box = element.getBoundingClientRect();
      const ends = [box.left + 1, box.right - 1];
      return (
        height > 0 &&
        ends.every((x) => element.contains(document.elementFromPoint(x, box.top + height / 2)))
      );
    });

test("forfeits are grouped by engine, with whole positions and why an entry never started", async (t) => {
  const broken =
    rogue("broken", "exits") +
    program("zed", "sh", "-c", CHATTY) +
    rogue("absent", "fails-to-start");
  const scratch = new Scratch(
    t,
    `${patient("amazons")}pairs = 30\nopenings.random_turns = 20\n${builtin("ash")}${broken}`,
  );
  assert.throws(() => scratch.agon("run", "cup.toml"), /absent/);
  await visit(scratch.report(), async (page) => {
    assert.deepEqual(await shown(page, "#forfeits h3"), [
      "absent no-start",
      "broken 90 crash",
      "zed 90 illegal",
    ]);
    assert.match(
      await page.textContent("#state"),
      /Incomplete, 180 of 360 games.*absent did not start/,
    );
    const [absent, , zed] = await page.locator(".forfeits").all();
    assert.match(await absent.locator("summary").textContent(), /the weights are missing/);
    assert.equal(await zed.locator("details").count(), 3);

    const id = await zed.locator(".note a").first().textContent();
    const [, position] = scratch
      .read(`results/cup/logs/${id}.log`)
      .match(/.* > (position .*)\n.* > go .*\n.* < info depth 1\n/);
    const log = await zed.locator("pre").first().textContent();
    assert.ok(
      position.length > 160 && new RegExp(`zed +> ${position.replaceAll("*", "\\*")}\n`).test(log),
      log,
    );
    assert.match(log, /standard error, zed:/);
    assert.doesNotMatch(log, /White|Black/);
  });
});

test("long names that differ at the end differ on the screen, in a crosstable that scrolls", async (t) => {
  const names = [..."abcdefghijklmn"].map((end) => `the-same-long-start-of-every-name-${end}`);
  const scratch = new Scratch(t);
  const rows = names.flatMap((white, at) =>
    names.slice(at + 1).map((black) => `${white},${black},1-0\n`),
  );
  scratch.write("club.csv", `white,black,result\n${rows.join("")}`);
  const use = async (page) => {
    assert.deepEqual(await texts(page, "#crosstable thead .name"), names);
    for (const place of ["#standings", "#ratings", "#crosstable tbody", "#games-rows"])
      assert.ok(await isReadable(page, `${place} .name > :last-child`), place);
    assert.match((await texts(page, "#standings .name > :last-child"))[0], /name-a$/);

    const covered = await page.$eval("#crosstable .scroll", (table) => {
      table.scrollIntoView();
      table.scrollLeft = 170;
      const name = table.querySelector("tbody th");
      const { left, width, top, height } = name.getBoundingClientRect();
      const across = Array.from({ length: Math.floor(width) - 2 }, (_, x) => left + 1 + x);
      return [
        table.scrollLeft,
        across.filter((x) => !name.contains(document.elementFromPoint(x, top + height / 2))).length,
      ];
    });
    assert.deepEqual(covered, [170, 0]);
  };
  for (const options of [PHONE, { viewport: { width: 800, height: 700 } }])
    await visit(scratch.report("club.csv"), use, options);
});

test("a phone shows the deciding tie-break, each ending, and a bracket's final", async (t) => {
  const scratch = new Scratch(t);
  const more = [1, 2, 3, 4, 5, 6].map((it) => builtin(`a rather long name ${it}`)).join("");
  scratch.play("cup", `${patient("amazons-6")}format = "knockout"\n${FIELD}${more}`);
  const use = async (page) => {
    for (const selector of [
      "#standings .phone mark",
      "#games-rows td:nth-child(5) .name",
      ".round:has(h3:text-is('Final')) .won",
    ])
      assert.ok(await isReadable(page, selector), selector);
    assert.match((await shown(page, "#standings .phone mark"))[0], /^Score -?\d/);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  };
  await visit(scratch.report(), use, PHONE);
  await visit(`${scratch.report()}#view=projector`, async (page) => {
    assert.match((await shown(page, "#standings h2"))[0], /by the round reached/);
  });
});

test("a phone shows the whole of each label on the axis of ratings", async (t) => {
  const scratch = new Scratch(t);
  const games = "a,b,1-0\n".repeat(3) + "b,a,1-0\n";
  scratch.write("games.csv", `white,black,result\n${games}`);
  const use = async (page) => {
    // A label may stand at the very end of its axis.
    const overhang = await page.$eval("#ratings .scroll", (table) => {
      const label = table.querySelector("text");
      label.setAttribute("x", "100%");
      label.textContent = "1000";
      return label.getBoundingClientRect().right - table.getBoundingClientRect().right;
    });
    assert.ok(overhang <= 0, String(overhang));
  };
  await visit(scratch.report("games.csv"), use, PHONE);
});

test("the columns of tie-breaks are explained", async (t) => {
  const scratch = new Scratch(
    t,
    `game = "amazons"\nformat = "swiss"\nrounds = 2\ntiebreaks = ["buchholz"]\nplayers = ["A", "B", "C", "D", "E", "F"]\n`,
  );
  for (let round = 1; round <= 2; round++) {
    for (const line of scratch.agon("pair", "cup.toml", "--csv").trim().split("\n").slice(1))
      scratch.agon(
        "result",
        "cup.toml",
        ...line.split(",").slice(2, 4).sort(),
        "1-0",
        "--margin",
        "1.5",
      );
  }
  await visit(scratch.report(), async (page) => {
    assert.deepEqual(await shown(page, "#standings dt"), ["Score", "Buchholz", "Marked"]);
    assert.match((await shown(page, "#standings dd"))[1], /opponents’ points/);
    await follow(page, "view=projector");
    assert.ok((await shown(page, "#standings td.decider")).includes("Buchholz"));
  });
});
