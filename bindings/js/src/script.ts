// Commands and questions reach the core as lines of the script that `trowel run` reads.
import type { Reason, Refusal } from "./values.ts";

/** What was asked for, or why not. */
export type Outcome<Answer = unknown> = ({ ok: true } & Answer) | { ok: false; refusal: Refusal };

/** Carries out one operation. Throws a TypeError if a field is missing, unknown or of the wrong type. */
export type Run = <Answer>(operation: string, fields?: object) => Outcome<Answer>;

export function snakeCase(name: string): string {
  return name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
}

export function camelCase(name: string): string {
  return name.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
}

export function renamed(fields: object, rename: (name: string) => string): Record<string, unknown> {
  return Object.fromEntries(Object.entries(fields).map(([name, value]) => [rename(name), value]));
}

/** The operations of a batch are spelt as methods are. */
function inSnakeCase(fields: object): object {
  const { op, ops, ...rest } = renamed(fields, snakeCase);
  return {
    ...rest,
    op: typeof op === "string" ? snakeCase(op) : op,
    ops: Array.isArray(ops) ? ops.map(inSnakeCase) : ops,
  };
}

export function lineOf(fields: object): string {
  return JSON.stringify(inSnakeCase(fields), (_, value: unknown) => {
    // JSON would make it null, which means a field that is left out.
    if (typeof value === "number" && !Number.isFinite(value)) {
      throw new TypeError(`A number must be finite, not ${value}`);
    }
    return value;
  });
}

/** The names of traits, of attachments and of their fields are a game's own, and stay as they are. */
function inCamelCase(value: unknown): unknown {
  if (Array.isArray(value)) {
    return value.map(inCamelCase);
  }
  if (typeof value !== "object" || value === null) {
    return value;
  }
  return Object.fromEntries(
    Object.entries(value).map(([name, each]) => [
      camelCase(name),
      name === "attachments" || name === "traits" ? each : inCamelCase(each),
    ]),
  );
}

export function parsed<Value>(line: string): Value {
  return inCamelCase(JSON.parse(line)) as Value;
}

interface Reply {
  error?: string;
  refusal?: Reason;
  detail: string;
}

export function runOn(core: { run(line: string): string }): Run {
  return <Answer>(operation: string, fields: object = {}): Outcome<Answer> => {
    // The game's own line for a refusal follows the JSON.
    const [json = "", ...rest] = core.run(lineOf({ ...fields, op: operation })).split("\n");
    const reply = parsed<Reply>(json);
    const line = rest.join("\n");
    const { error, refusal: reason, detail } = reply;
    if (error !== undefined) {
      throw new TypeError(`${operation}: ${error.replace(/"\w+"/g, camelCase)}`);
    }
    return reason === undefined ? (reply as Outcome<Answer> & Reply) : { ok: false, refusal: { reason, line, detail } };
  };
}

/** Returns the answer, or throws a RangeError: for what only a mistake in the program could have refused. */
export function orThrow<Answer>(outcome: Outcome<Answer>): Answer {
  if (!outcome.ok) {
    throw new RangeError(outcome.refusal.detail || outcome.refusal.line);
  }
  return outcome;
}
