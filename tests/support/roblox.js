// Writes the smallest binary Roblox model that holds the given parts, so that no test of importing needs real builds.

function int32(value) {
  return Buffer.from(Int32Array.of(value).buffer);
}

function text(value) {
  return Buffer.concat([int32(value.length), Buffer.from(value)]);
}

/** All the highest bytes, then all the next, and so on. */
function interleaved(words) {
  return Buffer.from([24, 16, 8, 0].flatMap((shift) => words.map((word) => (word >>> shift) & 255)));
}

function references(values) {
  const steps = values.map((value, index) => value - (values[index - 1] ?? 0));
  return interleaved(steps.map((step) => (step << 1) ^ (step >> 31)));
}

/** Each number has its sign moved to its lowest bit. */
function vector(numbers) {
  const words = [...new Uint32Array(Float32Array.from(numbers).buffer)];
  return Buffer.concat(words.map((word) => interleaved([(word << 1) | (word >>> 31)])));
}

function chunk(name, ...contents) {
  const body = Buffer.concat(contents);
  return Buffer.concat([Buffer.from(name.padEnd(4, "\0")), int32(0), int32(body.length), int32(0), body]);
}

/** Each part is `{ className, size, position }`, and of a class of its own. */
export function robloxModel(parts) {
  const count = int32(parts.length);
  const unturned = 0x02;
  return Buffer.concat([
    Buffer.from("<roblox!\x89\xff\r\n\x1a\n\0\0", "latin1"),
    count,
    count,
    Buffer.alloc(8),
    ...parts.map((part, id) =>
      chunk("INST", int32(id), text(part.className), Buffer.of(0), int32(1), references([id])),
    ),
    ...parts.map((part, id) => chunk("PROP", int32(id), text("size"), Buffer.of(0x0e), vector(part.size))),
    ...parts.map((part, id) =>
      chunk("PROP", int32(id), text("CFrame"), Buffer.of(0x10, unturned), vector(part.position)),
    ),
    chunk("PRNT", Buffer.of(0), count, references([...parts.keys()]), references(parts.map(() => -1))),
    chunk("END", Buffer.from("</roblox>")),
  ]);
}

/** A block with a wedge for a roof: 4 wide, 6 high, and standing 10 above the ground. */
export const hut = robloxModel([
  { className: "Part", size: [4, 4, 4], position: [100, 12, 0] },
  { className: "WedgePart", size: [4, 2, 4], position: [100, 15, 0] },
]);
