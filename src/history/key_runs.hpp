#pragma once

#include "wire/wire.hpp"

#include <functional>

namespace trowel {

/// Consecutive numbers, with both ends included.
struct KeyRun {
    std::uint64_t first = 0;
    std::uint64_t last = 0;
};

/// A set of numbers that is being gathered. A run takes no more room than one number.
class KeyRuns {
public:
    void add(std::uint64_t key) { add({key, key}); }
    void add(KeyRun run);
    /// Adds a set that `encode` gave. False if the bytes are damaged.
    [[nodiscard]] bool add_encoded(wire::ByteView bytes);

    /// The runs in ascending order, in groups that a search can step over.
    [[nodiscard]] wire::Bytes encode();

private:
    std::vector<KeyRun> runs_;
};

/// Whether an encoded set has a run that meets the range, and of which `accepts` holds if it is given. A damaged set
/// has everything.
[[nodiscard]] bool has_key_in(wire::ByteView set, KeyRun range, const std::function<bool(KeyRun)>& accepts = {});

/// A run that starts at or after `floor`, which then moves past it.
void write_run(wire::Writer& writer, KeyRun run, std::uint64_t& floor);
[[nodiscard]] KeyRun read_run(wire::Reader& reader, std::uint64_t& floor);

}  // namespace trowel
