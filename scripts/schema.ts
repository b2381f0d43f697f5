// The core's descriptions, as tests/schema prints them.

import { readFileSync } from "node:fs";

export interface Field {
  type: string;
  required: boolean;
  doc: string;
  choices?: string[];
  range?: [low: number, high: number];
}

export interface FieldList {
  fields: Record<string, Field>;
  /** A line needs at least one field of each list. */
  alternatives: string[][];
  defaults?: Record<string, unknown>;
}

export interface Operation extends FieldList {
  kind: string;
  doc: string;
  /** As in "id: id, distance?: number". */
  answer: string;
  needs_host: boolean;
}

export interface Schema {
  operations: Record<string, Operation>;
  part: FieldList;
  area: FieldList;
  /** The fields of a hook's edit. A type that ends in ? may be null. */
  edit: Record<string, { type: string; doc: string }>;
  reasons: string[];
}

export function readSchema(): Schema {
  return JSON.parse(readFileSync(0, "utf8")) as Schema;
}
