// Presentation mode. entries/lazy-loader.js loads it when its button is pressed.
import { startPresentation } from "../../presentation/presenter.js";

Object.assign(document.currentScript ?? {}, { startPresentation });
