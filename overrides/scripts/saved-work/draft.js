// The reader's version of the code of a cell, an exercise or a model file. Any replacement can be
// undone.
import { replaceCode } from "./merge.js";

export class Draft {
  /** The code as this tab last showed or wrote it. */
  #lastSeenCode;

  /**
   * @param {import("./page-work.js").PageWork} work
   * @param {import("./page-work.js").WorkOwner} owner
   * @param {string} original
   */
  constructor(work, owner, original) {
    this.work = work;
    this.owner = owner;
    this.original = original;
    this.#lastSeenCode = this.code;
    this.watchCode(() => {
      this.#lastSeenCode = this.code;
    });
  }

  get #entry() {
    return this.work.getEntry(this.owner.id);
  }

  get code() {
    return this.#entry?.code ?? this.original;
  }

  get isEdited() {
    return this.code !== this.original;
  }

  /** Whether the author has changed the code that the reader started from. */
  get isOutdated() {
    const base = this.#entry?.bases?.[this.work.language];
    return this.isEdited && base !== undefined && base !== this.original;
  }

  /** The reader's other versions, most recently replaced first. */
  get history() {
    return (this.#entry?.history ?? []).filter(
      (code) => ![this.code, this.original].includes(code),
    );
  }

  /** @param {() => void} listener */
  watchCode(listener) {
    this.work.watchEntry(this.owner.id, listener);
  }

  /**
   * @param {string} code
   * @param {Partial<import("./format.js").Entry>} changes
   */
  #saveCode(code, changes) {
    const previousBases = this.isEdited ? this.#entry?.bases : {};
    const bases = { [this.work.language]: this.original, ...previousBases };
    const editedCode = code === this.original ? undefined : code;
    this.work.updateEntry(this.owner, { code: editedCode, bases, ...changes });
  }

  /** @param {string} code as the reader has just typed it */
  editCode(code) {
    const isChangedByAnotherTab = this.isEdited && this.code !== this.#lastSeenCode;
    // A cell's result applies only to the code that ran. An exercise stays solved.
    const isResultOutdated = this.owner.kind === "cell" && this.#entry?.result;
    this.#saveCode(code, {
      ...(isChangedByAnotherTab && { history: replaceCode(this.#entry, code).history }),
      ...(isResultOutdated && { result: undefined }),
    });
  }

  /** @param {string} code */
  #replaceCode(code) {
    const isSolved = this.owner.kind === "exercise" && this.#entry?.result === "pass";
    const { history } = replaceCode(this.#entry, code);
    this.#saveCode(code, { history, ...(!isSolved && { result: undefined }) });
  }

  resetCode() {
    this.#replaceCode(this.original);
  }

  /** @param {string} [code] a version in `history` */
  restoreVersion(code = this.history[0]) {
    this.#replaceCode(code ?? this.code);
  }

  /** @param {string} code a version in `history` */
  deleteVersion(code) {
    this.work.updateEntry(this.owner, { history: this.history.filter((other) => other !== code) });
  }

  /** Keep the reader's version, and accept the author's current code as its base. */
  keepEdit() {
    this.#saveCode(this.code, {
      bases: { ...this.#entry?.bases, [this.work.language]: this.original },
    });
  }
}
