#pragma once

#include <trowel/world/changes.hpp>

#include <functional>
#include <memory>

namespace trowel {

class HistoryLog;
struct HistoryCommit;

/// Tells one of a player's clients from their others. It stays the same when the client reconnects.
enum class PageId : std::uint64_t {};

struct PageKey {
    PlayerId player = PlayerId::none;
    PageId page{};

    auto operator<=>(const PageKey&) const = default;
};

/// What a room has answered each client, in bytes that only a room reads. They are saved with the edits, so that a
/// request which is sent again takes effect once, even across a restart.
using Receipts = std::vector<Write<PageKey, std::vector<std::uint8_t>>>;

/// Where the feet of players' characters are, within the limits of a world. No value forgets a player's position.
using CharacterPositions = std::vector<Write<PlayerId, Vec3>>;

/// What a world remembers of the game that last wrote to it, so that a room can tell when it is given another.
struct GameRecord {
    std::string name{};
    Vec3 grid_spacing{2};  ///< The grid's `Lattice::spacing`.
    Vec3 grid_origin{0};
    std::uint32_t ground_hash = 0;  ///< A hash of the ground's heights.

    bool operator==(const GameRecord&) const = default;
};

/// The answer to a request from a game's backend, under the request's idempotency key.
struct SavedReply {
    std::string key{};
    std::string answer{};
};

/// What is saved whole or not at all, in order.
struct Commit {
    std::vector<Changes> changes{};
    Receipts receipts{};
    CharacterPositions characters{};       ///< The characters that have moved since they were last saved.
    std::optional<GameRecord> game{};      ///< Given if the game differs from the one that was last saved.
    std::optional<std::uint64_t> clock{};  ///< `World::clock`, if it has moved since it was last saved.
    std::vector<SavedReply> replies{};
    /// The entries for the store's history. A store that keeps none ignores this.
    std::shared_ptr<const HistoryCommit> history{};
};

/// Where a room keeps its world.
class Store {
public:
    /// Called when a save ends: with nothing if it is durable, and otherwise with the cause of its failure.
    using Done = std::function<void(const std::optional<std::string>& failure)>;

    virtual ~Store() = default;

    /// Saves a commit, and calls `done` on the room's thread, before returning or later. The commit stays valid until
    /// then, and no second save starts.
    virtual void save(const Commit& commit, Done done) = 0;
    /// The receipts as last saved. A room asks once, when it is made.
    [[nodiscard]] virtual Receipts receipts() const = 0;

    /// The characters' positions as last saved. A room asks once, when it is made. No value means that the store does
    /// not keep them: it is then given no commits of characters alone, and they start again at the spawn.
    [[nodiscard]] virtual std::optional<CharacterPositions> characters() const { return std::nullopt; }

    /// The game record as last saved. A room asks once, when it is made. Without one, it cannot warn of another game.
    [[nodiscard]] virtual std::optional<GameRecord> game() const { return std::nullopt; }

    /// Whether the store saves `Commit::clock`, and sets it in the world that it loads. If not, it is given no commits
    /// of the clock alone.
    [[nodiscard]] virtual bool keeps_clock() const { return false; }
    /// The world's history, which must last as long as the store; null if the store keeps none. A `WorldFile` keeps
    /// one, so a store that passes its commits on to a `WorldFile` can answer with that.
    [[nodiscard]] virtual HistoryLog* history() { return nullptr; }
};

}  // namespace trowel
