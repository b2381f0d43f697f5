#pragma once

#include "wire/group_path_codec.hpp"
#include "wire/wire.hpp"

#include <trowel/world/part.hpp>

namespace trowel::wire {

/// Sends a run of parts, each as the fields in which it differs from the one before. Neighbours in a real build share
/// nearly all but their position. World files hold parts in this encoding, so it may gain fields, but never changes.
class PartCodec {
public:
    /// The part has no flaw and is within limits.
    void write(Writer& writer, const Part& part);
    /// A part that a world could not hold is the reader's fault. The reference lasts until the next read.
    [[nodiscard]] const Part& read(Reader& reader);

private:
    /// A part as the whole numbers that a world keeps.
    using Fields = std::array<std::uint64_t, 18>;

    void read_fields(Reader& reader, std::uint32_t differing);

    Fields last_{};
    Part last_part_;  ///< A writer keeps only what is not among those fields.
    GroupPathCodec group_paths_;
};

}  // namespace trowel::wire
