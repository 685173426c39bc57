// Whatever an engine is called and whatever it says stays text.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Scratch, builtin, patient, program, texts, visit, waitForText } from "./support.js";

const HOSTILE = "</script><img src=x onerror=alert(1)>";

const ENGINE = `while read -r word _; do
  case $word in
    ugi) echo ugiok ;;
    isready) echo readyok ;;
    go) echo "$1" >&2; echo "bestmove $1" ;;
  esac
done`;

async function findsOnlyText(page) {
  await waitForText(page, "#ending", HOSTILE);
  for (const place of [
    "h1",
    "#standings",
    "#ratings",
    "#crosstable",
    "#bracket",
    "#games-rows",
    "#filters",
    "#viewer .player",
  ]) {
    assert.ok((await texts(page, place)).join().includes(HOSTILE), place);
  }
  const [log] = await texts(page, "#forfeits pre");
  assert.ok(log.includes(`< bestmove ${HOSTILE}`), log);
  await page.locator("#crosstable a").last().click();
  await page.waitForSelector("#games:focus");
  assert.equal(await page.inputValue("[name=engine]"), HOSTILE);
  await page.locator("#standings a").last().click();
  await page.waitForSelector("#opponents");
  assert.equal(await page.textContent("h1"), HOSTILE);
  assert.ok((await page.textContent("#forfeits pre")).includes(`< bestmove ${HOSTILE}`));
  assert.equal(await page.locator("img").count(), 0);
}

async function findsOnlyTextInAFolder(page) {
  await page.locator("#ratings a").last().click();
  await page.waitForSelector("#opponents");
  assert.equal(await page.textContent("h1"), HOSTILE);
  await page.click("#events a");
  await page.waitForSelector("#standings");
  await findsOnlyText(page);
}

test("a hostile name and hostile output are text, in the file and on the live page", async (t) => {
  const event = `name = "${HOSTILE}"\n${patient("amazons-6")}format = "knockout"\n`;
  const hostile = program(HOSTILE, "sh", "-c", ENGINE, "sh", HOSTILE);
  const scratch = new Scratch(t, event + builtin("ash") + hostile);
  const folder = "results/<img src=x> #&=%";
  scratch.agon("run", "cup.toml", "--out", folder);
  for (const [source, use] of [
    [folder, findsOnlyText],
    ["results", findsOnlyTextInAFolder],
  ]) {
    await visit(scratch.report(source), use);
    await visit((await scratch.serve("serve", source)).url, use);
  }
});

test("the page's policy stops a script that got in", async (t) => {
  const scratch = new Scratch(t);
  scratch.write("club.csv", "white,black,result\nann,bob,1-0\n");
  const url = scratch.report("club.csv");
  const injected = "<script>document.title = 'taken'</script></body>";
  scratch.write("report.html", scratch.read("report.html").replace("</body>", injected));
  let title;
  const read = async (page) => (title = await page.title());
  await assert.rejects(visit(url, read), /Content Security Policy/);
  assert.equal(title, "club");
});
