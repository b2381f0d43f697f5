import { signal } from "@preact/signals";

/** Asked before something that cannot easily be taken back. */
export interface Question {
  title: string;
  text: string;
  /** On the button that goes ahead. */
  verb: string;
}

export const openQuestion = signal<(Question & { answer(isWanted: boolean): void }) | null>(null);

export function ask(question: Question): Promise<boolean> {
  openQuestion.value?.answer(false);
  return new Promise((resolve) => {
    const answer = (isWanted: boolean): void => {
      openQuestion.value = null;
      resolve(isWanted);
    };
    openQuestion.value = { ...question, answer };
  });
}
