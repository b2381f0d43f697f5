#pragma once

#include "rules/request.hpp"

// The traits that go with a copy of an object. No client may set a trait, so a copy carries only an attachment that
// names its source, and the room looks up the values when the copy is placed.
namespace trowel {

/// Gives a new blueprint the copied traits of the objects that it is made from.
[[nodiscard]] std::optional<Refusal> keep_copied_traits(const Request& request, const SaveBlueprint& command,
                                                        Blueprint& blueprint);

/// Takes the source's name off a new object, and adds to `writes` the traits that the object gets from that source.
/// `as_copied` has the values that the room noted when it made the copy, if it did. Returns the traits' bytes.
std::size_t take_copied_traits(const Request& request, const CopiedTraits& as_copied, ObjectId id, Object& object,
                               Writes& writes);

/// The id of the object that this is a copy of; none if it names no source.
[[nodiscard]] ObjectId source_of(const Object& copy);

inline constexpr const char* too_many_copied_traits = "One edit copies at most 4 MiB of traits";

}  // namespace trowel
