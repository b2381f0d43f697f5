#pragma once

#include "history/log_record.hpp"
#include "world/record_descriptions.hpp"

#include <trowel/rules/game.hpp>

#include <array>

// What a room hands its store for the history. The costly work of making records is left to the store's thread.
namespace trowel {

/// How many changes there are of each kind.
using ChangeCounts = std::array<std::size_t, record_kind_count>;

[[nodiscard]] ChangeCounts counts_of(const Changes& changes);

/// What an `Edit` says besides the object itself.
struct EditNote {
    ObjectId id = ObjectId::none;
    Action action = Action::place;
    PlayerId player = PlayerId::none;
    bool is_carried = false;
};

struct PendingRecord {
    RecordHeader header{};  ///< Without what follows from the changes.
    /// Its changes are those from `first` up to `last` in this one of the commit's `changes`.
    std::size_t changes = 0;
    ChangeCounts first{};
    ChangeCounts last{};
    std::vector<EditNote> notes{};
    std::vector<ObjectId> consequential{};
    std::vector<Write<ObjectId, Object>> trait_holders{};  ///< The objects whose traits it changed.
    Payments payments{};

    /// Fills in `notes`.
    void note_edits(std::span<const Edit> edits);
    /// Fills in `trait_holders`, from the world as the changes have left it.
    void note_trait_holders(const World& world, std::span<const TraitChange> traits);
};

struct HistoryCommit {
    std::vector<PendingRecord> records{};
    Timestamp now{};
    std::shared_ptr<const Grid> grid{};
    HistoryRules rules{};
    std::uint32_t game = 0;  ///< A hash of the name of the game whose rules those are.
    bool may_purge = true;   ///< False while a rollback reads the history.
};

/// It refers to both of these.
[[nodiscard]] LogRecordRef record_of(const PendingRecord& pending, const Changes& changes);

}  // namespace trowel
