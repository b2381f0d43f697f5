#pragma once

#include <trowel/history/query.hpp>

namespace trowel {

/// Picks the changes to take back. It needs a filter or an entry.
struct RollbackRequest {
    /// With an `id` or a `box`, only those of an entry's objects that match are taken back. No filter picks a rollback.
    HistoryFilter filter{};
    EntryNumber entry = 0;  ///< One entry, which may be a rollback's.
    bool dry = false;       ///< Whether to change nothing, and only report what would happen.
};

enum class SkipReason : std::uint8_t {
    changed,      ///< Somebody else has changed the object since, or something that its change depends on.
    occupied,     ///< Its place is taken.
    unsupported,  ///< Nothing would hold it up.
    holds_up,     ///< Somebody else's later work would fall without it.
    world_full,   ///< The world has as many objects as it may.
};

/// A reason's name as scripts see it, such as `holds-up`.
[[nodiscard]] std::string_view name_of(SkipReason reason);

/// Something that a rollback left alone.
struct Skipped {
    ObjectId id = ObjectId::none;  ///< None for a change to no object, such as a text trait of a player.
    SkipReason why = SkipReason::changed;
    EntryNumber entry = 0;  ///< The latest entry whose change of it was not taken back.

    bool operator==(const Skipped&) const = default;
};

inline constexpr std::size_t max_skipped_listed = 100'000;
inline constexpr std::size_t max_previewed_edits = 20'000;

struct RollbackReport {
    std::size_t restored = 0;        ///< How many objects and areas were brought back, removed or changed back.
    std::vector<Skipped> skipped{};  ///< Up to `max_skipped_listed`, in ascending order of id.
    EntryNumber entry = 0;           ///< The rollback's own entry; 0 if it changed nothing.
    /// For a dry run, what it would do to each object, for up to `max_previewed_edits` of them.
    std::vector<Edit> preview{};
    std::size_t balances = 0;  ///< How many whole-number traits were moved back.
    /// Where the history begins, if the filter reaches back into what has been purged.
    std::optional<Timestamp> cut_off_at{};
};

}  // namespace trowel
