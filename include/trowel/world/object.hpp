#pragma once

#include <trowel/world/part.hpp>
#include <trowel/world/piece.hpp>
#include <trowel/world/trait.hpp>

#include <tuple>
#include <utility>
#include <variant>

namespace trowel {

/// Parts and pieces share one world, one id space and one pipeline.
using Object = std::variant<Part, Piece>;

[[nodiscard]] inline PlayerId placer_of(const Object& object) {
    return std::visit([](const auto& either) { return either.placed_by; }, object);
}

[[nodiscard]] inline GroupId group_of(const Object& object) {
    return std::visit([](const auto& either) { return either.group; }, object);
}

[[nodiscard]] inline const Attachments& attachments_of(const Object& object) {
    return std::visit([](const auto& either) -> const Attachments& { return either.attachments; }, object);
}

[[nodiscard]] inline Attachments& attachments_of(Object& object) {
    return std::visit([](auto& either) -> Attachments& { return either.attachments; }, object);
}

[[nodiscard]] inline bool is_stored(const Object& object) {
    const auto* piece = std::get_if<Piece>(&object);
    return piece != nullptr && piece->storage;
}

/// All the groups that the object is in, with their names.
[[nodiscard]] GroupPath group_path_of(const Object& object);
void set_group_path(Object& object, const GroupPath& path);

/// Puts the object in this one group, with no name, or in none.
inline void set_group(Object& object, GroupId group) {
    std::visit([&](auto& either) { std::tie(either.group, either.group_path) = std::pair(group, GroupPath()); },
               object);
}

/// Objects apart from any world, as on a clipboard. Their group ids say only which belong together.
using Build = std::vector<Object>;

/// The traits that copies will start with, by the ids of the objects that they were copied from.
using CopiedTraits = std::map<ObjectId, Traits>;

/// A build that a world keeps under a name.
struct Blueprint {
    PlayerId author = PlayerId::none;
    Build build{};
    CopiedTraits traits{};  ///< Only the room has these.

    bool operator==(const Blueprint&) const = default;
};

}  // namespace trowel
