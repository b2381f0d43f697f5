#pragma once

#include <trowel/world/part.hpp>
#include <trowel/world/player.hpp>

#include <optional>
#include <vector>

namespace trowel {

/// What one record is to become. No value removes it.
template <class Id, class Value>
struct Write {
    Id id;
    std::optional<Value> value;

    bool operator==(const Write&) const = default;
};

/// What is to be written, in order.
struct Writes {
    std::vector<Write<PlayerId, Player>> players{};
    std::vector<Write<ObjectId, Part>> parts{};

    bool operator==(const Writes&) const = default;
};

/// What became of one record. It was made if it has no `before`, and removed if it has no `after`.
template <class Id, class Value>
struct Change {
    Id id;
    std::optional<Value> before;
    std::optional<Value> after;
};

/// What a transaction did, in order. Everything downstream of the world learns of edits from these.
struct Changes {
    std::vector<Change<PlayerId, Player>> players{};
    std::vector<Change<ObjectId, Part>> parts{};

    [[nodiscard]] bool empty() const { return players.empty() && parts.empty(); }
    void append(Changes later);

    /// The writes that make these changes.
    [[nodiscard]] Writes forward() const;
    /// The writes that take them back.
    [[nodiscard]] Writes backward() const;
};

}  // namespace trowel
