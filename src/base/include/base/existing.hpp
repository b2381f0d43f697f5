#pragma once

#include <cassert>
#include <optional>
#include <utility>

namespace trowel {

/// The value of a lookup that cannot have failed, such as that of an id which the world has just listed.
/// If it has failed, that is a bug of ours: this asserts, or in a release build throws `std::bad_optional_access`.
template <class Value>
[[nodiscard]] Value existing(std::optional<Value> found) {
    assert(found);
    return std::move(found).value();  // NOLINT(bugprone-unchecked-optional-access)
}

}  // namespace trowel
