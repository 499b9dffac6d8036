// The interface of the CodeMirror editor, which entries/lazy/editor.js implements.

/**
 * @typedef {object} EditorOptions
 * @property {string} code
 * @property {Record<string, string>} attributes for the element that receives the keyboard input
 * @property {(code: string) => void} onChange
 * @property {() => void} onRun
 * @property {() => void} onLeave
 */
/**
 * @typedef {object} Editor
 * @property {(code: string) => void} setCode
 * @property {(anchor?: number, head?: number) => void} focus
 * @property {(number: number) => void} showLine
 * @property {() => void} destroy
 */
export {};
