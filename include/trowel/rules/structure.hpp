#pragma once

#include <trowel/rules/command.hpp>
#include <trowel/rules/game.hpp>

// Support and health, for a game or a HUD to show. `World::support_of` has the support of a piece that stands.
namespace trowel {

/// A number, and the most that it can be.
struct BoundedValue {
    std::int64_t value = 0;
    std::int64_t maximum = 1;

    /// From 0 to 1.
    [[nodiscard]] double share() const {
        return std::clamp(static_cast<double>(value) / static_cast<double>(maximum), 0.0, 1.0);
    }
    bool operator==(const BoundedValue&) const = default;
};

/// A piece's health, after any decay. Nothing unless its kind has `max_health`.
[[nodiscard]] std::optional<BoundedValue> health_of(const World& world, ObjectId piece);

/// What a command would do to support, whether or not it would be allowed.
struct SupportPreview {
    /// The support of the piece that would have the least share of its strength, among those that the command puts
    /// down.
    std::optional<BoundedValue> weakest{};
    std::vector<ObjectId> collapsing{};  ///< The other pieces that would be left with none, in ascending order.

    bool operator==(const SupportPreview&) const = default;
};

/// It knows nothing of what hooks would go on to do, and is empty for a batch, an undo or a redo.
[[nodiscard]] SupportPreview preview_support(const Rules& rules, const World& world, const Actor& actor,
                                             const Command& command);

}  // namespace trowel
