// Lays out the C# binding as a package for Unity: node scripts/unity-package.ts NATIVE_FILES FOLDER

import { createHash } from "node:crypto";
import { cpSync, globSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const [native = "", folder = ""] = process.argv.slice(2);
const { version, description, license } = JSON.parse(readFileSync("bindings/js/package.json", "utf8"));
const managed = "build/csharp/bin/Trowel/release";

const sources: Record<string, string> = {
  "LICENSE.md": "LICENSE",
  "README.md": "bindings/csharp/README.md",
  "Third Party Notices.md": join(native, "THIRD-PARTY.txt"),
  "Runtime/Trowel.Net.dll": join(managed, "Trowel.Net.dll"),
  "Runtime/Trowel.Net.xml": join(managed, "Trowel.Net.xml"),
  "Runtime/Plugins/Windows/x86_64/trowel.dll": join(native, "runtimes/win-x64/native/trowel.dll"),
  "Runtime/Plugins/Linux/x86_64/libtrowel.so": join(native, "runtimes/linux-x64/native/libtrowel.so"),
};

function platform(name: string, isEnabled: boolean, settings: string[] = []): string[] {
  const listed =
    settings.length === 0 ? ["      settings: {}"] : ["      settings:", ...settings.map((each) => `        ${each}`)];
  return ["  - first:", `      ${name}`, "    second:", `      enabled: ${Number(isEnabled)}`, ...listed];
}

/** Says which players and editors a native library is for. Unity chooses the importer of any other file by itself. */
function importerOf(path: string): string[] {
  const [, system] = /Plugins\/(\w+)\/.*\./.exec(path) ?? [];
  if (system === undefined) {
    return statSync(join(folder, path)).isDirectory() ? ["folderAsset: yes"] : [];
  }
  return [
    "PluginImporter:",
    "  serializedVersion: 2",
    "  platformData:",
    ...platform("Any: ", false),
    ...platform("Editor: Editor", true, ["CPU: x86_64", "DefaultValueInitialized: true", `OS: ${system}`]),
    ...platform(`Standalone: ${system === "Windows" ? "Win64" : "Linux64"}`, true, ["CPU: x86_64"]),
  ];
}

for (const [path, source] of Object.entries(sources)) {
  cpSync(source, join(folder, path));
}
const manifest = { name: "com.trowel.core", displayName: "Trowel", version, description, license, unity: "2021.2" };
writeFileSync(join(folder, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);

// Unity ignores a package's file that has no .meta. The ids stay the same from one version to the next.
for (const path of globSync("**", { cwd: folder }).filter((each) => each !== ".")) {
  const guid = createHash("md5").update(`${manifest.name}/${path}`).digest("hex");
  writeFileSync(
    join(folder, `${path}.meta`),
    ["fileFormatVersion: 2", `guid: ${guid}`, ...importerOf(path), ""].join("\n"),
  );
}
