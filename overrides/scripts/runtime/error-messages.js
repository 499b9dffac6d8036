import { t } from "../shared/i18n.js";

/**
 * Return the translated message that explains `error` to the reader.
 * @param {import("./errors.js").PythonRuntimeError} error
 */
export function formatRuntimeError({ reason, detail: file }) {
  switch (reason) {
    case "unsupported":
      return t("This browser has WebAssembly switched off, so Python cannot run here.");
    case "outdated":
      return t("This browser is too old to run Python. Update it, or use another.");
    case "unserved":
      return t(
        "This copy of the book needs a web server. To read from a folder, use the book’s offline zip.",
      );
    case "missing":
      return t(
        "Python could not start: {file} is missing. If the book has been updated, reload the page.",
        { file },
      );
    case "unreachable":
      return t("Python could not start: {file} did not arrive. Check the connection.", { file });
    case "stalled":
      return t("Python could not start: the download of {file} stalled.", { file });
    case "damaged":
      return t(
        "Python could not start: {file} arrived damaged, or a login page came in its place.",
        { file },
      );
    case "timeout":
      return t("Python took too long, and was stopped.");
    default:
      return t("Python stopped unexpectedly.");
  }
}
