import { readFileSync, writeSync } from "node:fs";
import instantiate from "../../../build/wasm-sanitize/bin/trowel.js";

/** A report ends in an exception, which a hook or a test may catch. So any report fails the whole process. */
function failWith(line) {
  writeSync(process.stderr.fd, `${line}\n`);
  process.exitCode = 1;
}

export default function instantiateSanitized(options) {
  return instantiate({
    ...options,
    wasmBinary: readFileSync(new URL("../../../build/wasm-sanitize/bin/trowel.wasm", import.meta.url)),
    // A stack trace for each allocation would make the tests many times slower. With the usual quarantine of freed
    // blocks, the manual's samples would run out of memory.
    ASAN_OPTIONS: "malloc_context_size=0:quarantine_size_mb=32",
    printErr: failWith,
  });
}
