// Run by ./dev record-protocol.
import { goldenFolder, record } from "./golden.js";

try {
  console.log(`Recorded ${record(goldenFolder)}`);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
