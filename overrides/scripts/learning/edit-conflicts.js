// An edited file runs with the author's other files, so an error may occur far from its cause.
import { t } from "../shared/i18n.js";

/**
 * Return advice about the edit that probably caused an error, or undefined if none is needed.
 * @template {{path: string, name: string, draft: import("../saved-work/draft.js").Draft}} File
 * @param {File[]} files
 * @param {string} errorPath the path of the file in which the error occurred
 * @returns {{file?: File, advice: string} | undefined} `file` is to be opened instead of
 *   `errorPath`
 */
export function diagnoseEditConflict(files, errorPath) {
  const editedFiles = files.filter(({ draft }) => draft.isEdited);
  const isErrorInEditedFile = editedFiles.some(({ path }) => path === errorPath);
  const outdatedFile = editedFiles.find(({ draft }) => draft.isOutdated);
  if (outdatedFile) {
    const advice = t(
      "The author has changed {name} since you edited it, so your version may no longer fit the other files. Choose “Take the new version” above its code, then make your changes again. Your version is kept.",
      { name: outdatedFile.name },
    );
    return { file: isErrorInEditedFile ? undefined : outdatedFile, advice };
  }
  if (isErrorInEditedFile || !editedFiles.length) return undefined;
  const advice = t(
    "The error is in a file that you have not changed, so your version of {name} may not fit it. “Reset” brings back the author’s version. Your version is kept.",
    { name: editedFiles.map(({ name }) => name).join(", ") },
  );
  return { advice };
}
