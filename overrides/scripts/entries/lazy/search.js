// search/search-box.js loads this when the search box first receives the focus.
import { createSearcher } from "../../search/searcher.js";

Object.assign(document.currentScript ?? {}, { createSearcher });
