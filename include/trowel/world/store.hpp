#pragma once

#include <trowel/world/changes.hpp>

#include <functional>

namespace trowel {

/// Tells one page of a player's from their others, and lasts through its lost connections.
enum class PageId : std::uint64_t {};

struct PageKey {
    PlayerId player = PlayerId::none;
    PageId page{};

    auto operator<=>(const PageKey&) const = default;
};

/// What a room has answered each page, in bytes that only a room reads. They are saved with the edits, so that a
/// request which is sent again takes effect once, even across a restart.
using Receipts = std::vector<Write<PageKey, std::vector<std::uint8_t>>>;

/// What is saved whole or not at all, in order.
struct Commit {
    std::vector<Changes> changes{};
    Receipts receipts{};
};

/// Where a room keeps its world.
class Store {
public:
    /// Takes nothing if the save is durable, and otherwise the cause of its failure.
    using Done = std::function<void(const std::optional<std::string>& failure)>;

    virtual ~Store() = default;

    /// Calls `done` on the room's thread, before returning or later. The commit stays valid until then, and no second
    /// save starts.
    virtual void save(const Commit& commit, Done done) = 0;
    /// As last saved. A room asks once, when it is made.
    [[nodiscard]] virtual Receipts receipts() const = 0;
};

}  // namespace trowel
