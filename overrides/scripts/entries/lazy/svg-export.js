// "Download as SVG". entries/lazy-loader.js loads it when its button is pressed.
import { downloadSvg } from "../../svg-export/export-figure.js";

Object.assign(document.currentScript ?? {}, { downloadSvg });
