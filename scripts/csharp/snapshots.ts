// For each struct that C lends, a C# struct that owns a copy of all that it points to.

import type { Variable } from "../c-header.ts";
import { baseTypeOf, block, isPlain, pascal, publicNameOf, type Struct, structOf, summaryOf } from "./names.ts";

/** These hold callbacks or handles, or are too large to copy anew each time. */
const wrappedByHand = ["asker", "edit", "watcher", "link", "host", "obstacles", "room_listener", "draw_batch"];

interface Property {
  type: string;
  /** Reads it from `raw`. */
  read: string;
  /** Compares it with that of `other`. */
  same: string;
}

export function hasSnapshot(struct: Struct): boolean {
  return !isPlain(struct) && !wrappedByHand.includes(struct.name.replace("trowel_", ""));
}

function isCountOf(member: Variable | undefined, before: Variable | undefined): boolean {
  const isText = before?.type === "char" && before.stars === 1;
  return member?.type === "size_t" && member.name.endsWith("count") && (before?.stars ?? 0) > 0 && !isText;
}

function scalarOf(member: Variable, raw: string, own: string): Property {
  const same = `Snapshot.SameBits(${own}, other.${own})`;
  if (member.type === "uint8_t") {
    return { type: "bool", read: `${raw} != 0`, same };
  }
  return member.type === "size_t"
    ? { type: "int", read: `(int)${raw}`, same }
    : { type: `${baseTypeOf(member)}`, read: raw, same };
}

function propertyOf(member: Variable, next: Variable | undefined): Property {
  const [raw, own] = [`raw->@${member.name}`, pascal(member.name)];
  const struct = structOf(member.type);
  const isLent = struct !== undefined && !isPlain(struct);
  const item = isLent ? publicNameOf(struct) : member.type === "char" ? "string" : baseTypeOf(member);
  if (isCountOf(next, member)) {
    const reader = isLent ? "ReadAll" : member.type === "char" ? "ReadTexts" : "Copy";
    const read = `Snapshot.${reader}(${raw}, raw->${next?.name}, before.${own})`;
    return { type: `ReadOnlyArray<${item}>`, read, same: `${own}.IsSameArrayAs(other.${own})` };
  }
  if (member.type === "char") {
    const mayBeNull = /NULL/.test(member.doc) || ["text", "writing"].includes(member.name);
    return {
      type: mayBeNull ? "string?" : "string",
      read: `Utf8.Read(${raw})${mayBeNull ? "" : "!"}`,
      same: `${own} == other.${own}`,
    };
  }
  if (member.stars === 0) {
    return scalarOf(member, raw, own);
  }
  return isLent
    ? {
        type: `${item}?`,
        read: `Snapshot.Read(${raw}, before.${own})`,
        same: `Snapshot.Same<${struct.name}, ${item}>(${own}, other.${own})`,
      }
    : { type: `${item}?`, read: `Snapshot.Copy(${raw})`, same: `Snapshot.SameBits(${own}, other.${own})` };
}

export function snapshotOf(struct: Struct): string[] {
  const name = publicNameOf(struct);
  const face = `ISnapshot<${struct.name}, ${name}>`;
  const properties = struct.members.flatMap((member, index, all) =>
    isCountOf(member, all[index - 1])
      ? []
      : [{ own: pascal(member.name), doc: member.doc, ...propertyOf(member, all[index + 1]) }],
  );
  return [
    ...summaryOf(struct.doc),
    ...block(`public readonly unsafe partial struct ${name} : ${face}`, [
      ...block(
        `private ${name}(${struct.name}* raw, in ${name} before)`,
        properties.map(({ own, read }) => `${own} = ${read};`),
      ),
      ...properties.flatMap(({ own, doc, type }) => [...summaryOf(doc), `public ${type} ${own} { get; }`]),
      "",
      `${name} ${face}.Read(${struct.name}* raw) => new(raw, this);`,
      `bool ${face}.Same(in ${name} other) =>`,
      `    ${properties.map(({ same }) => same).join(" && ")};`,
    ]),
  ];
}
