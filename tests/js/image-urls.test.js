import assert from "node:assert/strict";
import { test } from "node:test";
import { hasForbiddenCssUrl, isBookImageUrl } from "../../overrides/scripts/shared/image-urls.js";

const ROOT_URL = "https://school.example/book/";
const isAllowedUrl = (url) => isBookImageUrl(url, `${ROOT_URL}en/tides/`, ROOT_URL);

test("isBookImageUrl accepts data images and URLs inside the book", () => {
  for (const url of ["a.png", "../../img/a.png", `${ROOT_URL}a.png`, "data:image/png;base64,AA"]) {
    assert.equal(isAllowedUrl(url), true, url);
  }
});

test("isBookImageUrl rejects other hosts, other directories and other data", () => {
  const hosts = ["https://other.example/book/a.png", "//other.example/a", "\\\\other.example/a"];
  for (const url of [...hosts, "../../../a.png", "/a.png", "data:text/html,a", "http://[", ""]) {
    assert.equal(isAllowedUrl(url), false, url);
  }
});

test("hasForbiddenCssUrl is true unless every url() is allowed", () => {
  assert.equal(hasForbiddenCssUrl("fill:url(#a);background:url('a.png')", isAllowedUrl), false);
  for (const css of [
    "url(a.png),URL(//other.example/a)",
    "url( //other.example/a",
    "url(\\2f a)",
  ]) {
    assert.equal(hasForbiddenCssUrl(css, isAllowedUrl), true, css);
  }
});
