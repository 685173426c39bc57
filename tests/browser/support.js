// A scratch folder in which `agon` is run, and a page that must log no error and ask nobody else.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

export const repository = fileURLToPath(new URL("../..", import.meta.url));
const built = path.resolve(repository, process.env.CARGO_TARGET_DIR ?? "target", "debug");
const AGON = path.join(built, "agon");

/** The start of an event in which no sound engine is ever late, however busy the machine. */
export const patient = (game) => `game = "${game}"\ntime = "120/move"\nstartup = "120s"\n`;

export const builtin = (name, kind = "greedy") =>
  `\n[[engine]]\nname = ${JSON.stringify(name)}\nbuiltin = "${kind}"\n`;

export const program = (name, ...command) =>
  `\n[[engine]]\nname = ${JSON.stringify(name)}\ncommand = ${JSON.stringify(command)}\n`;

/** An engine with one of the bad habits in `tests/engines/rogue`. */
export const rogue = (name, habit) => program(name, path.join(built, "examples/rogue"), habit);

/** An engine that moves only once the file `NAME/gate` is there. */
export const gated = (name) => `${rogue(name, "waits")}dir = "${name}"\n`;

export const FIELD = builtin("ash") + builtin("elm") + builtin("dice", "random");

export const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true };

export class Scratch {
  #children = [];

  constructor(test, event) {
    this.folder = fs.mkdtempSync(path.join(tmpdir(), "agon-"));
    test.after(async () => {
      const living = this.#children.filter((child) => child.kill());
      await Promise.all(living.map((child) => child.exited));
      fs.rmSync(this.folder, { recursive: true });
    });
    if (event) this.write("cup.toml", event);
  }

  write(name, text = "") {
    fs.mkdirSync(path.dirname(path.join(this.folder, name)), { recursive: true });
    fs.writeFileSync(path.join(this.folder, name), text);
  }

  read(name) {
    return fs.readFileSync(path.join(this.folder, name), "utf8");
  }

  agon(...words) {
    return execFileSync(AGON, words, { cwd: this.folder, encoding: "utf8", stdio: "pipe" });
  }

  /** Writes the event file `NAME.toml`, and runs it. */
  play(name, event) {
    this.write(`${name}.toml`, event);
    this.agon("run", `${name}.toml`);
  }

  /** Rewrites each line of an event's journal with `edit`, which may return several. */
  editJournal(name, edit) {
    const file = `results/${name}/journal.jsonl`;
    const lines = this.read(file).trim().split("\n");
    const edited = lines.flatMap((line) => edit(JSON.parse(line)));
    this.write(file, edited.map((line) => `${JSON.stringify(line)}\n`).join(""));
  }

  /** The rows of a table that has no quoted cell, without its header. */
  table(name) {
    const lines = this.read(name).trim().split(/\r?\n/);
    return lines.slice(1).map((line) => line.split(","));
  }

  start(...words) {
    const child = spawn(AGON, words, { cwd: this.folder });
    this.#children.push(child);
    child.exited = once(child, "exit");
    return child;
  }

  /** Starts a command that serves, and returns it with its URL. */
  async serve(...words) {
    const child = this.start(...words, "--port", "0");
    const input = words[0] === "serve" ? child.stdout : child.stderr;
    for await (const line of createInterface({ input })) {
      const [url] = line.match(/http:\S+/) ?? [];
      if (url) return { child, url };
    }
    throw new Error("the server ended without an address");
  }

  /** Writes a report, and returns its URL. */
  report(source = "results/cup") {
    return pathToFileURL(path.join(this.folder, this.agon("report", source).trim())).href;
  }

  /** The games in the journal of an event. */
  games(name = "cup") {
    const lines = this.read(`results/${name}/journal.jsonl`).trim().split("\n");
    return lines.map((line) => JSON.parse(line)).filter(({ type }) => type === "game");
  }
}

let launched;
after(async () => (await launched)?.close());

/** The path of the first of the programs `names` that is on the `PATH`. */
export function findProgram(...names) {
  const folders = process.env.PATH.split(path.delimiter);
  return names.flatMap((name) => folders.map((it) => path.join(it, name))).find(fs.existsSync);
}

const browser = () =>
  (launched ??= chromium.launch({
    executablePath: process.env.CHROMIUM ?? findProgram("chromium"),
    args: ["--disable-gpu", "--disable-quic"],
  }));

/** Waits until the page shows what its address asks for. */
export const settled = (page) => page.waitForSelector("body:not([aria-busy])");

/** Goes to another address in the same document. */
export async function follow(page, hash) {
  await page.evaluate((wanted) => {
    const changed = new Promise((done) => addEventListener("hashchange", done, { once: true }));
    location.hash = wanted;
    return changed;
  }, hash);
  await settled(page);
}

export async function reload(page) {
  await page.reload();
  await settled(page);
}

/**
 * Opens `url` and hands the page to `use`. Any console error or outside request then fails, except
 * a failed request if the test `losesServer`.
 */
export async function visit(url, use, { losesServer, ...options } = {}) {
  const page = await (await browser()).newPage(options);
  const [complaints, own] = [[], url.split("#")[0]];
  page.setDefaultTimeout(Number(process.env.TIMEOUT_MS ?? 120_000));
  page.on("console", (message) => {
    if (!losesServer || !message.text().includes("net::ERR_")) complaints.push(message.text());
  });
  page.on("pageerror", (error) => complaints.push(`${error} ${error.stack}`) && page.close());
  page.on("dialog", (dialog) => complaints.push("a dialog") && dialog.dismiss());
  page.on("request", (request) => request.url().startsWith(own) || complaints.push(request.url()));
  try {
    await page.goto(url);
    await settled(page);
    await use(page);
  } finally {
    const seen = [...complaints];
    await page.close();
    assert.deepEqual(seen, []);
  }
}

/** The ids of the games on the list's present page, in alphabetical order. */
export const listed = (page) =>
  page.$$eval("#games-rows a", (links) => links.map(({ title }) => title).sort());

/** The words of each element that are on the screen, with one space between them. */
export const shown = async (page, selector) =>
  (await page.locator(`${selector}:visible`).allInnerTexts()).map((text) =>
    text.trim().replace(/\s+/g, " "),
  );

/** The pieces that the board shows, as the first word of a written position. */
export async function shownPosition(page) {
  const [size, pieces] = await page.$eval("#board", (board) => [
    board.querySelector(".light").width.baseVal.value / 10,
    [...board.querySelectorAll("use[data-piece]")].map((piece) => [
      piece.x.baseVal.value / 10,
      piece.y.baseVal.value / 10,
      piece.dataset.piece,
    ]),
  ]);
  const ranks = Array.from({ length: size }, () => Array(size).fill("."));
  for (const [file, rank, symbol] of pieces) ranks[rank][file] = symbol;
  return ranks.map((rank) => rank.join("").replace(/\.+/g, (run) => run.length)).join("/");
}

export const texts = (page, selector) => page.locator(selector).allTextContents();

export const waitForText = (page, selector, hasText) =>
  page.locator(selector, { hasText }).first().waitFor();
