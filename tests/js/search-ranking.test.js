import assert from "node:assert/strict";
import { test } from "node:test";
import { SearchEngine } from "../../overrides/scripts/search/ranking.js";

const createPage = (url, title, text, ...sections) => ({
  url,
  boost: 1,
  bold: "",
  sections: [["", title, text], ...sections],
});
const engine = new SearchEngine({
  pages: [
    createPage("tides", "Tides", "A cache of tables.", ["moon", "Moon", "The moon's orbit."]),
    createPage("caches", "Caches", "Fast storage at the Café."),
    createPage("memory", "记忆", "内存很快"),
  ],
  characters: { 記: "记", 憶: "忆", 體: "体" },
  terms: { 记忆体: "内存" },
});
const findHits = (query) => engine.rankPages(engine.compileQuery(query));
const findUrls = (query) => findHits(query).map(({ url }) => url);

test("match in a title ranks above a match in the text", () => {
  assert.deepEqual(findUrls("caching"), ["caches", "tides"]);
});

test("hit has the section that matches best", () => {
  assert.equal(findHits("orbit")[0].section.anchor, "moon");
});

test("term matches only at the start of a word", () => {
  assert.deepEqual([findUrls("stor"), findUrls("rage")], [["caches"], []]);
});

test("query ignores case, accents and width", () => {
  assert.deepEqual(findUrls("ＣＡＦＥ"), ["caches"]);
});

test("Traditional query matches Simplified text and the other region's term", () => {
  assert.deepEqual(findUrls("什么是記憶"), ["memory"]);
  assert.match("内存", engine.compileQuery("記憶體")[0]);
});

test("query without terms has no hits", () => {
  for (const query of ["", " ", "(*["]) assert.deepEqual(findUrls(query), []);
});
