// A quiz: reads an answer, grades it, and shows the explanations.

import {
  createElement,
  getElement,
  queryElement,
  setOrRemoveAttribute,
} from "../shared/elements.js";
import { t } from "../shared/i18n.js";
import { isComposingKey } from "../shared/keys.js";
import { PredictionOverlay } from "./prediction-overlay.js";
import { createChoiceInput, createNumericInput } from "./quiz-inputs.js";

/**
 * @param {import("../shared/protocol.js").Task} task
 * @param {import("../saved-work/page-work.js").PageWork} work
 * @param {import("../figures/page-context.js").PageContext} context
 */
export function mountQuiz(task, work, context) {
  const quiz = getElement(task.id);
  const quizInput =
    quiz.dataset.quiz === "numeric" ? createNumericInput(quiz) : createChoiceInput(quiz);
  const [form, status, answerKey] = ["form", ".cb-result", ".cb-answers"].map((selector) =>
    queryElement(quiz, selector),
  );
  const [checkButton, skipButton, resetButton] = ["check", "skip", "reset"].map((name) =>
    queryElement(quiz, `button[name="${name}"]`),
  );
  const recordSkip = () => work.updateEntry(task, { result: "skip" });
  const overlay = task.reveals
    ? new PredictionOverlay(task.reveals, quiz, context, recordSkip)
    : undefined;
  // Explanations appear away from the focus, so they are announced with the verdict.
  const announcement = createElement("span", { class: "cb-unseen" });

  /** @param {string | undefined} answer */
  function showGrade(answer) {
    const { isRight, advice = "" } = answer === undefined ? {} : quizInput.gradeAnswer(answer);
    const isGraded = isRight !== undefined;
    const isFinished = isGraded && Boolean(isRight || overlay);
    const verdict = isRight ? t("Right.") : advice;
    setOrRemoveAttribute(quiz, "data-result", isGraded ? (isRight ? "pass" : "fail") : undefined);
    quizInput.showExplanations(isGraded ? answer : undefined, isFinished);
    const explanations = form.querySelectorAll(".cb-why");
    announcement.textContent = Array.from(
      explanations,
      (explanation) => ` ${explanation.textContent}`,
    ).join("");
    status.replaceChildren(verdict, announcement);
    answerKey.hidden = isFinished;
    const hadFocus = document.activeElement === (isFinished ? checkButton : resetButton);
    checkButton.hidden = isFinished;
    resetButton.hidden = !isFinished;
    if (hadFocus)
      (isFinished ? resetButton : queryElement(form, "input")).focus({ preventScroll: true });
    overlay?.showGuess(isGraded ? quizInput.describeAnswer(`${answer}`) : [], verdict, isRight);
  }

  /** @param {string | undefined} answer */
  function showAnswer(answer) {
    quizInput.writeAnswer(answer ?? "");
    showGrade(answer);
  }

  function showSavedAnswer() {
    const { answer, result } = work.getEntry(task.id) ?? {};
    showAnswer(answer);
    if (result) overlay?.revealFigure();
    quiz.toggleAttribute("data-skipped", result === "skip");
    if (skipButton) skipButton.hidden = Boolean(result);
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const answer = quizInput.readAnswer();
    const { isRight } = quizInput.gradeAnswer(answer);
    // After a pass, a wrong answer gets its verdict but is not saved.
    const isAfterPass = !isRight && work.getEntry(task.id)?.result === "pass";
    if (isRight === undefined || isAfterPass) showGrade(answer);
    else work.updateEntry(task, { answer, result: isRight ? "pass" : "fail" });
  });
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && isComposingKey(event)) event.preventDefault();
  });
  form.addEventListener("input", () => showGrade(undefined));
  resetButton.addEventListener("click", () => showAnswer(undefined));
  skipButton?.addEventListener("click", () => overlay?.skipPrediction());
  work.watchEntry(task.id, showSavedAnswer);
  // Without saved work, keep what the reader selected while this bundle was loading.
  if (work.getEntry(task.id)) showSavedAnswer();
  else showGrade(undefined);
}
