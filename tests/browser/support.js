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

/** An engine that moves only once the file `NAME/gate` is there. */
export const gated = (name) =>
  `${program(name, path.join(built, "examples/rogue"), "waits")}dir = "${name}"\n`;

export class Scratch {
  #children = [];

  constructor(test, event) {
    this.folder = fs.mkdtempSync(path.join(tmpdir(), "agon-"));
    test.after(async () => {
      const living = this.#children.filter((child) => child.kill());
      await Promise.all(living.map((child) => once(child, "exit")));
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

  start(...words) {
    const child = spawn(AGON, words, { cwd: this.folder });
    this.#children.push(child);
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

  /** The games in the journal of the event `cup`. */
  games() {
    const lines = this.read("results/cup/journal.jsonl").trim().split("\n");
    return lines.map((line) => JSON.parse(line)).filter(({ type }) => type === "game");
  }
}

let launched;
after(async () => (await launched)?.close());

function browser() {
  const folders = process.env.PATH.split(path.delimiter);
  const onPath = folders.map((folder) => path.join(folder, "chromium")).find(fs.existsSync);
  const executablePath = process.env.CHROMIUM ?? onPath;
  return (launched ??= chromium.launch({
    executablePath,
    args: ["--disable-gpu", "--disable-quic"],
  }));
}

/** Opens `url` and hands the page to `use`. Any console error or outside request then fails. */
export async function visit(url, use, options = {}) {
  const page = await (await browser()).newPage(options);
  const [complaints, own] = [[], url.split("#")[0]];
  page.setDefaultTimeout(120_000);
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(`${error} ${error.stack}`) && page.close());
  page.on("dialog", (dialog) => complaints.push("a dialog") && dialog.dismiss());
  page.on("request", (request) => request.url().startsWith(own) || complaints.push(request.url()));
  try {
    await page.goto(url);
    await use(page);
  } finally {
    const seen = [...complaints];
    await page.close();
    assert.deepEqual(seen, []);
  }
}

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
