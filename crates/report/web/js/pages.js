// Puts a page into the document: its heading, its sections and its list of games.

import { pageKey, query } from "./address.js";
import { byId, patchChildren } from "./dom.js";
import { keepStill } from "./scrolling.js";
import { showSections } from "./sections.js";
import { fetchPage, firstPage } from "./source.js";
/** @import { PageKey } from "./address.js" */
/** @import { GameList } from "./list.js" */
/** @import { Page } from "./source.js" */

export class ShownPage {
  /** @type {PageKey} */
  key = { event: "", player: "", view: "" };
  version = firstPage.version;
  #list;

  /** @param {GameList} list */
  constructor(list) {
    this.#list = list;
    list.load(firstPage.list);
  }

  /** Whether the address asks for this page. */
  isWanted() {
    return query(pageKey()) === query(this.key);
  }

  /** Shows the page that the address asks for. Returns false if the address changed meanwhile. */
  async open() {
    const key = pageKey();
    const page = await fetchPage(key);
    if (query(key) !== query(pageKey())) return false;
    for (const id of ["heading", "tables"]) byId(id).replaceChildren();
    this.key = key;
    this.#put(page);
    return true;
  }

  /** Shows the server's newest version of this page. */
  async refresh() {
    const { key } = this;
    const page = await fetchPage(key);
    if (key !== this.key || !this.isWanted()) return;
    keepStill(() => {
      this.#put(page);
      this.#list.show();
      showSections();
    });
  }

  /** @param {Page} page */
  #put({ version, title, heading, tables, list }) {
    [this.version, document.title] = [version, title];
    patchChildren(byId("heading"), [...heading.cloneNode(true).childNodes]);
    patchChildren(byId("tables"), [...tables.cloneNode(true).childNodes]);
    this.#list.load(list);
  }
}
