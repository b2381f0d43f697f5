#pragma once

#include "wire/group_path_codec.hpp"
#include "wire/wire.hpp"

#include <trowel/world/part.hpp>

namespace trowel::wire {

/// Sends a run of parts, each as the fields in which it differs from the one before. Neighbours in a real build share
/// nearly all but their position.
class PartCodec {
public:
    /// The part has no flaw and is within limits.
    void write(Writer& writer, const Part& part);
    /// A part that a world could not hold is the reader's fault.
    [[nodiscard]] Part read(Reader& reader);

private:
    /// A part as the whole numbers that a world keeps.
    using Fields = std::array<std::uint64_t, 18>;

    [[nodiscard]] Part read_fields(Reader& reader, std::uint32_t differing);

    Fields last_{};
    std::string last_name_;
    Attachments last_attachments_;
    GroupPath last_group_path_;
    GroupPathCodec group_paths_;
};

}  // namespace trowel::wire
