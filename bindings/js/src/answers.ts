import type { Outcome } from "./script.ts";
import type { Answer, Refusal } from "./values.ts";

const detail = "The client was disposed of before the room answered";
export const disposedOf: Refusal = { reason: "not-saved", line: detail, detail };

/** The requests whose answers somebody is waiting for. An answer may come over a later connection. */
export class AwaitedAnswers {
  private readonly waiting = new Map<number, (answer: Answer) => void>();

  to(sequence: number): Promise<Answer> {
    return new Promise((resolve) => this.waiting.set(sequence, resolve));
  }

  /** Gives an answer to whoever waits for it. False if nobody was waiting. */
  deliver(sequence: number, answer: Answer): boolean {
    this.waiting.get(sequence)?.(answer);
    return this.waiting.delete(sequence);
  }

  abandon(): void {
    for (const sequence of this.waiting.keys()) {
      this.deliver(sequence, { refusal: disposedOf, firstId: 0, count: 0 });
    }
  }
}

const firstProvisionalId = 2 ** 52;
const provisionalIdsPerRequest = 2 ** 17;

/** What a batch makes is numbered in order, both by the client and by the room. */
function withRealIds({ id, ids, answers, ...rest }: Record<string, unknown>, firstId: number): object {
  const real = (each: unknown): unknown =>
    typeof each === "number" && each >= firstProvisionalId ? firstId + (each % provisionalIdsPerRequest) : each;
  return {
    ...rest,
    ...(id === undefined ? {} : { id: real(id) }),
    ...(Array.isArray(ids) ? { ids: ids.map(real) } : {}),
    ...(Array.isArray(answers) ? { answers: answers.map((answer) => withRealIds(answer, firstId)) } : {}),
  };
}

/** New groups are numbered in order too, but the room starts from a number that is `shift` higher. */
export function withRealGroups<Given extends object>(given: Given, shift: number): Given {
  const { group, answers } = given as { group?: unknown; answers?: unknown };
  return {
    ...given,
    ...(typeof group === "number" ? { group: group + shift } : {}),
    ...(Array.isArray(answers) ? { answers: answers.map((answer) => withRealGroups(answer, shift)) } : {}),
  };
}

/** What was predicted, with the room's ids in place of the client's own. */
export function confirmed(guess: Outcome, { refusal, firstId, count, collapsed }: Answer): Outcome {
  const predicted = collapsed === undefined ? guess : { ...guess, collapsed };
  if (refusal !== null) {
    return { ok: false, refusal };
  }
  if (count === 0) {
    return predicted;
  }
  if ("answers" in predicted) {
    return withRealIds(predicted, firstId) as Outcome;
  }
  const ids = Array.from({ length: count }, (_, index) => firstId + index);
  return { ...predicted, ...("ids" in predicted ? { ids } : { id: firstId }) };
}
