// The two kinds of quiz input: a choice among options, and a typed number.

import { createElement, queryElement, setOrRemoveAttribute } from "../shared/elements.js";
import { t } from "../shared/i18n.js";
import { isWithinTolerance, parseNumber } from "./number-parser.js";

/**
 * @typedef {object} QuizInput
 * @property {() => string} readAnswer
 * @property {(answer: string) => void} writeAnswer
 * @property {(answer: string) => {isRight?: boolean, advice: string}} gradeAnswer
 *   without `isRight` if there is nothing to grade
 * @property {(answer: string | undefined, showAll: boolean) => void} showExplanations
 * @property {(answer: string) => (Node | string)[]} describeAnswer
 */

/**
 * @param {HTMLElement} quiz
 * @returns {QuizInput}
 */
export function createChoiceInput(quiz) {
  const answers = [...quiz.querySelectorAll(".cb-answer")];
  const options = [...quiz.querySelectorAll(".cb-option")].map((row, index) => ({
    row,
    input: /** @type {HTMLInputElement} */ (queryElement(row, "input")),
    isRight: answers[index].hasAttribute("data-right"),
    explanation: queryElement(answers[index], ".cb-why").cloneNode(true),
  }));
  const getSelectedOptions = (/** @type {string} */ answer) =>
    options.filter(({ input }) => answer.includes(input.value));
  return {
    readAnswer: () => options.map(({ input }) => (input.checked ? input.value : "")).join(""),
    writeAnswer(answer) {
      for (const { input } of options) input.checked = answer.includes(input.value);
    },
    gradeAnswer(answer) {
      const selectedOptions = getSelectedOptions(answer);
      if (!selectedOptions.length) return { advice: t("Choose an answer first.") };
      if (selectedOptions.some((option) => !option.isRight))
        return { isRight: false, advice: t("Not quite.") };
      const isRight = selectedOptions.length === options.filter((option) => option.isRight).length;
      return { isRight, advice: t("Right so far, but there is more.") };
    },
    showExplanations(answer, showAll) {
      for (const { row, input, isRight, explanation } of options) {
        const isShown = answer !== undefined && (showAll || answer.includes(input.value));
        setOrRemoveAttribute(row, "data-mark", isShown ? (isRight ? "right" : "wrong") : undefined);
        if (isShown) row.append(explanation);
        else explanation.parentNode?.removeChild(explanation);
      }
    },
    describeAnswer: (answer) =>
      getSelectedOptions(answer).map(({ row }) =>
        createElement(
          "span",
          {},
          ...queryElement(row, ".cb-option-text").cloneNode(true).childNodes,
        ),
      ),
  };
}

/**
 * @param {HTMLElement} quiz
 * @returns {QuizInput}
 */
export function createNumericInput(quiz) {
  const input = /** @type {HTMLInputElement} */ (queryElement(quiz, "input"));
  const { answer: expectedAnswer, tolerance, unit = "" } = input.dataset;
  const explanation = queryElement(quiz, ".cb-why").cloneNode(true);
  const quizText = {
    unit,
    question: queryElement(quiz, ".cb-question").textContent ?? "",
    explanation: explanation.textContent ?? "",
    answer: Number(expectedAnswer),
  };
  return {
    readAnswer: () => input.value,
    writeAnswer(answer) {
      input.value = answer;
    },
    gradeAnswer(answer) {
      const actual = parseNumber(answer, quizText);
      if (actual === undefined) return { advice: t("Type a number, such as 12 or 0.5.") };
      const isRight = isWithinTolerance(actual, Number(expectedAnswer), Number(tolerance));
      return { isRight, advice: actual > Number(expectedAnswer) ? t("Too high.") : t("Too low.") };
    },
    showExplanations(answer, showAll) {
      if (answer !== undefined && showAll) queryElement(quiz, ".cb-choices").append(explanation);
      else explanation.parentNode?.removeChild(explanation);
    },
    describeAnswer: (answer) => [
      parseNumber(answer) === undefined ? answer : `${answer.trim()} ${unit}`.trim(),
    ],
  };
}
