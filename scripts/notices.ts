// Prints the licences of what a package holds of others' work: node scripts/notices.ts program|wasm|library|windows
import { existsSync, globSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const inWasm = ["glm", "nlohmann_json", "tomlplusplus", "emscripten"];
const inProgram = [
  "cli11",
  "cyrus-sasl",
  "draco",
  "jolt-physics",
  "keyutils",
  "krb5",
  "libboost",
  "libgcc",
  "libiconv",
  "libpq",
  "libstdcxx",
  "libsodium",
  "libsqlite",
  "libutf8proc",
  "libzlib",
  "icu",
  "lz4-c",
  "meshoptimizer",
  "openldap",
  "openssl",
  "pugixml",
  "zstd",
];
const inPage = ["@preact/signals", "@preact/signals-core", "camera-controls", "lucide-preact", "preact", "three"];
const recast = ".tools/recast/copyright";
const inLibrary = ["libgcc", "libstdcxx", "mingw-w64-ucrt-x86_64-crt-git", "mingw-w64-ucrt-x86_64-winpthreads-git"];

function notice(title: string, files: string[]): string {
  return [`==== ${title} ====`, ...files.map((file) => readFileSync(file, "utf8").trim())].join("\n\n");
}

function filesIn(folder: string): string[] {
  const entries = existsSync(folder) ? readdirSync(folder, { recursive: true, withFileTypes: true }) : [];
  return entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
}

/** A package's licence stays in pixi's cache. If that has been cleared, it is only named. */
function fromToolchain(names: string[], environments = ["native", "web"]): string[] {
  return environments
    .flatMap((environment) => filesIn(`.pixi/envs/${environment}/conda-meta`))
    .filter((file) => names.some((name) => new RegExp(`/${name}-\\d[^/]*\\.json$`).test(file)))
    .map((file) => JSON.parse(readFileSync(file, "utf8")))
    .map(({ name, version, license, extracted_package_dir: folder }) =>
      notice(`${name} ${version} (${license})`, filesIn(`${folder}/info/licenses`)),
    );
}

function fromNpm(name: string): string {
  const folder = join("node_modules", name);
  const licences = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
  return notice(
    name,
    licences.map((file) => join(folder, file)),
  );
}

/** Lua's licence ends its header. */
function fromLua(): string {
  const header = readFileSync(".tools/lua/lua.h", "utf8");
  const licence = header.slice(header.lastIndexOf("* Copyright (C)"), header.lastIndexOf("\n****"));
  return `==== Lua (MIT) ====\n\n${licence.replace(/^\* ?/gm, "")}`;
}

/** So does cgltf's. */
function fromCgltf(): string {
  const header = readFileSync(".tools/cgltf/cgltf.h", "utf8");
  const licence = header.slice(header.lastIndexOf(" * Copyright (c)"), header.lastIndexOf(" */"));
  return `==== cgltf (MIT) ====\n\n${licence.replace(/^ \* ?/gm, "")}`;
}

const notices = [...fromToolchain(inWasm), fromLua()];
if (process.argv[2] === "program") {
  notices.push(...fromToolchain(inProgram), fromCgltf(), ...inPage.map(fromNpm));
  notices.push(...(existsSync(recast) ? [notice("Recast and Detour", [recast])] : []));
}
if (process.argv[2] === "library" || process.argv[2] === "windows") {
  notices.push(...fromToolchain(inLibrary, ["native", "windows"]));
}
if (process.argv[2] === "windows") {
  const built = globSync(".tools/sources/*/debian/copyright").filter((file) => !file.includes("googletest"));
  notices.push(...built.sort().map((file) => notice(file.split("/")[2] ?? "", [file])));
  notices.push(...fromToolchain(["cli11", "libboost"]), fromCgltf(), ...inPage.map(fromNpm));
}
console.log([...new Set(notices)].join("\n\n"));
