#pragma once

#include "wire/wire.hpp"

#include <trowel/world/group_path.hpp>

#include <cstddef>
#include <unordered_map>
#include <vector>

namespace trowel::wire {

/// Sends the group paths of a run of objects. Each group is spelt out once, and from then on is given by its number.
/// A history holds paths in this encoding, so it never changes.
class GroupPathCodec {
public:
    void write(Writer& writer, const GroupPath& path);
    /// A path that a world could not hold is the reader's fault.
    [[nodiscard]] GroupPath read(Reader& reader);

private:
    /// From 1; 0 for a path that is empty or is yet to be sent.
    [[nodiscard]] std::size_t number_of(const GroupPath& path) const;

    std::vector<GroupPath> known_;
    std::unordered_multimap<GroupId, std::size_t> numbers_;  ///< By the innermost group. Only a writer has these.
};

}  // namespace trowel::wire
