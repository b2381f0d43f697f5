// Prints bindings/csharp/Generated.cs: trowel.h's enums, structs and functions, as C# declares them.

import type { Constant, Variable } from "../c-header.ts";
import {
  accessOf,
  baseTypeOf,
  block,
  declarations,
  enums,
  isPlain,
  pascal,
  publicNameOf,
  rawTypeOf,
  type Struct,
  structs,
  summaryOf,
} from "./names.ts";
import { hasSnapshot, snapshotOf } from "./snapshots.ts";

/** These have the layout of so many floats. */
const floatArrays: Record<string, string> = { 3: "Vector3", 4: "Vector4", 16: "Matrix4x4" };
const layoutAttributes = '[StructLayout(LayoutKind.Sequential), GeneratedCode("trowel.h", "")]';
const handles = ["room", "replica", "client", "world", "dragger"];

function enumsInCSharp(): string[] {
  const groups = new Map<string, { doc: string; constants: Constant[] }>();
  for (const { constants, doc } of declarations.filter((each) => each.kind === "enum")) {
    const [name, prefix] = enums[constants[0]?.name.replace("TROWEL_", "") ?? ""] ?? [];
    if (name === undefined) {
      throw new Error(`scripts/csharp/names.ts has no name for the enum of ${constants[0]?.name}`);
    }
    const group = groups.get(name) ?? { doc, constants: [] };
    group.constants.push(
      ...constants.map((each) => ({ ...each, name: pascal(each.name.replace(`TROWEL_${prefix}`, "")) })),
    );
    groups.set(name, group);
  }
  return [...groups].flatMap(([name, { doc, constants }]) => {
    const lines = (of: (constant: Constant) => string) =>
      constants.flatMap((each) => [...summaryOf(each.doc), of(each)]);
    if (name === "Limits") {
      return block(
        "public static class Limits",
        lines((each) => `public const int ${each.name} = ${each.value};`),
      );
    }
    const members = lines((each) => `${each.name} = ${each.value},`);
    return name.endsWith("Options")
      ? ["[Flags]", ...block(`public enum ${name}`, ["None = 0,", ...members])]
      : [...summaryOf(doc), ...block(`${accessOf(name)} enum ${name}`, members)];
  });
}

function plainMember(member: Variable): string[] {
  const { name, type, length, doc } = member;
  const [own, size] = [pascal(name), `Limits.${pascal(length?.replace("TROWEL_", "") ?? "")}`];
  if (type === "char") {
    const pinned = (body: string): string => `{ fixed (byte* text = _${name}) { ${body} } }`;
    return [
      `private fixed byte _${name}[${size}];`,
      ...summaryOf(doc),
      `public string ${own} { readonly get ${pinned(`return Utf8.Read(text, ${size});`)} set ${pinned(`Utf8.Write(value, text, ${size});`)} }`,
    ];
  }
  if (type === "uint8_t") {
    const property = `public bool ${own} { readonly get => _${name} != 0; set => _${name} = value ? (byte)1 : (byte)0; }`;
    return [`private byte _${name};`, ...summaryOf(doc), property];
  }
  if (type === "trowel_player" && length !== undefined) {
    return [`private fixed uint _${name}[${size}];`];
  }
  return [...summaryOf(doc), `public ${length === undefined ? baseTypeOf(member) : floatArrays[length]} ${own};`];
}

function structInCSharp(struct: Struct): string[] {
  if (isPlain(struct)) {
    const head = `${accessOf(publicNameOf(struct))} unsafe partial struct ${publicNameOf(struct)}`;
    return [...summaryOf(struct.doc), layoutAttributes, ...block(head, struct.members.flatMap(plainMember))];
  }
  const fields = struct.members.map(
    (member) => `public ${member.parameters ? "IntPtr" : rawTypeOf(member)} @${member.name};`,
  );
  return [
    layoutAttributes,
    ...block(`internal unsafe struct ${struct.name}`, fields),
    ...struct.members.flatMap((member) =>
      member.parameters ? delegateOf(member, `${struct.name}_${member.name}`) : [],
    ),
    ...(hasSnapshot(struct) ? snapshotOf(struct) : []),
  ];
}

function delegateOf(callback: Variable, name = callback.name): string[] {
  const parameters = (callback.parameters ?? []).map((each) => `${rawTypeOf(each)} @${each.name}`);
  const result = rawTypeOf({ ...callback, name: "" });
  return [
    "[UnmanagedFunctionPointer(CallingConvention.Cdecl)]",
    `internal unsafe delegate ${result} ${name}(${parameters.join(", ")});`,
    "",
  ];
}

/** The runtime marshals a text and a flag, and keeps a handle alive during the call. */
function parameterOf(parameter: Variable, isOfDestroy: boolean): string {
  const { name, type, stars } = parameter;
  if (type === "char" && stars === 1) {
    return `[MarshalAs(UnmanagedType.LPUTF8Str)] string? @${name}`;
  }
  if (type === "uint8_t" && stars === 0) {
    return `[MarshalAs(UnmanagedType.U1)] bool @${name}`;
  }
  const isHandle = stars === 1 && handles.includes(type.replace("trowel_", "")) && !isOfDestroy;
  return `${isHandle ? "NativeHandle" : rawTypeOf(parameter)} @${name}`;
}

function importOf(variable: Variable): string[] {
  const parameters = (variable.parameters ?? []).map((each) => parameterOf(each, variable.name.endsWith("_destroy")));
  return [
    '[DllImport("trowel", CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]',
    `public static extern ${rawTypeOf(variable)} ${variable.name}(${parameters.join(", ")});`,
  ];
}

const lines = [
  "// <auto-generated>./dev generate writes this from trowel.h.</auto-generated>",
  "#nullable enable",
  "#pragma warning disable CS0169, CS0649",
  "",
  ...["System", "System.CodeDom.Compiler", "System.Numerics", "System.Runtime.InteropServices"].map(
    (space) => `using ${space};`,
  ),
  "",
  "namespace Trowel;",
  "",
  ...enumsInCSharp(),
  ...[...structs.values()].flatMap(structInCSharp),
  ...declarations.flatMap((each) => (each.kind === "callback" ? delegateOf(each.variable) : [])),
  ...block(
    "internal static unsafe class Native",
    declarations.flatMap((each) => (each.kind === "function" ? importOf(each.variable) : [])),
  ),
];
process.stdout.write(lines.join("\n"));
