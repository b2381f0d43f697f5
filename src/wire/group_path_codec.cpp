#include "wire/group_path_codec.hpp"

#include <trowel/world/part.hpp>

#include <string>

namespace trowel::wire {

std::size_t GroupPathCodec::number_of(const GroupPath& path) const {
    for (auto [entry, end] = numbers_.equal_range(path.id()); entry != end; ++entry) {
        if (known_[entry->second - 1] == path) {
            return entry->second;
        }
    }
    return 0;
}

/// As the number of its longest start that is known, and then the groups that follow.
void GroupPathCodec::write(Writer& writer, const GroupPath& path) {
    const GroupPath* start = &path;
    while (!start->empty() && number_of(*start) == 0) {
        start = &start->parent();
    }
    writer.varint(number_of(*start));
    writer.varint(path.depth() - start->depth());

    for (std::size_t depth = start->depth() + 1; depth <= path.depth(); ++depth) {
        const GroupPath& level = known_.emplace_back(path.first(depth));
        numbers_.emplace(level.id(), known_.size());
        writer.varint(level.id());
        writer.text(level.name());
    }
}

GroupPath GroupPathCodec::read(Reader& reader) {
    const auto start = reader.varint<std::size_t>(known_.size());
    GroupPath path = start > 0 ? known_[start - 1] : GroupPath();
    for (auto left = reader.varint<std::size_t>(max_group_depth); left > 0 && reader.ok(); --left) {
        const auto id = reader.varint<GroupId>();
        path = known_.emplace_back(path, id, reader.text(max_name_bytes));
        reader.require(path.is_sound());
    }
    return reader.ok() ? path : GroupPath();
}

}  // namespace trowel::wire
