#pragma once

#include <trowel/history/time.hpp>
#include <trowel/rules/edit.hpp>

namespace trowel {

/// The place of an entry in a world's history. Numbers start at 1, only grow, and may have gaps.
using EntryNumber = std::uint64_t;

/// Picks entries from a history. An entry must match everything that is given.
struct HistoryFilter {
    std::optional<PlayerId> player{};  ///< Who asked, or for whom the game acted. `none` is the game alone.
    ObjectId id = ObjectId::none;      ///< An object or an area that the entry changed.
    std::optional<Bounds> box{};       ///< A box that one of the entry's objects reached into, before or after.
    std::optional<Timestamp> since{};  ///< The earliest time, which is included.
    std::optional<Timestamp> until{};  ///< The latest time, which is included.
    std::string op{};
};

/// A stretch of a ray.
struct RaySegment {
    Ray ray{};
    double length = 0;
};

inline constexpr std::size_t max_entries_per_page = 1000;
/// A page ends early once it has this many ids, and no entry lists more.
inline constexpr std::size_t max_ids_per_page = 200'000;

struct HistoryQuery {
    HistoryFilter filter{};
    /// Only entries with lower numbers. Give a page's `next` here for the page after it.
    std::optional<EntryNumber> before{};
    std::size_t limit = 50;  ///< The most entries to answer: up to `max_entries_per_page`, unless `max_edits` is set.

    /// Only entries that had an object on this line of sight, before or after.
    std::optional<RaySegment> sight{};
    /// For following a history: every entry after this one that the store still has, oldest first. That includes those
    /// of doors, resting parts and timers.
    std::optional<EntryNumber> after{};
    /// If above zero, entries have their `edits` in place of their `ids`, and the page ends once it has this many.
    std::size_t max_edits = 0;
};

/// What one command did, with its consequences.
struct HistoryEntry {
    EntryNumber entry = 0;
    Timestamp time{};
    PlayerId player = PlayerId::none;  ///< Who asked, or for whom the game acted.
    std::string op{};                  ///< The command's operation, as scripts name it.
    std::string verb{};                ///< The verb of an `act`.
    /// For a long rollback that other edits came between, the entry that it began with. Otherwise 0.
    EntryNumber part_of = 0;
    std::vector<ObjectId> ids{};  ///< The objects and areas that it changed, in ascending order.
    std::vector<Edit> edits{};    ///< Its edits of the objects that match the query, in order.
};

struct HistoryPage {
    std::vector<HistoryEntry> entries{};
    std::optional<EntryNumber> next{};  ///< The `before`, or the `after`, of the next page. Nothing on the last.
    EntryNumber complete_after = 0;     ///< Everything after this entry was recorded, and is still kept.
};

}  // namespace trowel
