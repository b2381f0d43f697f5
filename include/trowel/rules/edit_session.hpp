#pragma once

#include <trowel/rules/command.hpp>
#include <trowel/rules/game.hpp>

namespace trowel {

/// The sequence number of one player's request, counted from 1.
using Sequence = std::uint32_t;

/// How many steps a player can undo and redo.
struct UndoDepth {
    std::uint32_t undo = 0;
    std::uint32_t redo = 0;

    bool operator==(const UndoDepth&) const = default;
};

inline constexpr std::uint32_t provisional_ids_per_request = 1U << 17U;

/// The ids that a request's new objects have until the room has answered it. Later requests may use them.
[[nodiscard]] inline IdRange provisional_ids(Sequence sequence) {
    const std::uint64_t before = std::uint64_t{sequence} * provisional_ids_per_request;
    return {ObjectId{static_cast<std::uint64_t>(first_provisional_id) + before}, provisional_ids_per_request};
}

/// One player's way into a world, which is all that a tool needs. A `Replica` is one.
class EditSession {
public:
    virtual ~EditSession() = default;

    [[nodiscard]] virtual const World& world() const = 0;
    [[nodiscard]] virtual const Rules& rules() const = 0;
    [[nodiscard]] virtual PlayerId player() const = 0;

    /// What `submit` would answer, changing nothing.
    [[nodiscard]] virtual std::optional<Refusal> check(const Command& command) const = 0;
    /// Submits a command. Unless it is refused, it shows in `world()` at once. An undo or a redo waits for the room.
    virtual std::optional<Refusal> submit(Command command) = 0;
    /// The sequence number of the last command that `submit` took, which the room's answer will carry.
    [[nodiscard]] virtual Sequence last_sequence() const = 0;
    /// The provisional ids of the last command's new objects, which they have until the room answers.
    [[nodiscard]] virtual IdRange last_created() const = 0;

    /// Whether `world()` has every member of a group. Of a huge one, a client holds only those that are near.
    [[nodiscard]] virtual bool holds_all_of(GroupId /*group*/) const { return true; }
};

}  // namespace trowel
