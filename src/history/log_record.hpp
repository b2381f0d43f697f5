#pragma once

#include "history/operations.hpp"
#include "rules/payments.hpp"
#include "rules/undo_step.hpp"
#include "world/object_refs.hpp"

#include <trowel/history/query.hpp>

// A history is a log of records. Most entries are one record. A rollback has one for each record that it reverses.
namespace trowel {

/// The numbers are saved.
enum class RecordKind : std::uint8_t {
    command = 0,
    timer = 1,     ///< A timer's, which changed no object. It is listed only if its `op` is asked for.
    motion = 2,    ///< Only doors or resting parts. It is listed likewise.
    internal = 3,  ///< The clock, a dropped undo step, or a change of game. It has the number of the entry before it.
};

/// What a record of a rollback took back, so that nothing is taken back twice.
struct Reversal {
    EntryNumber part_of = 0;  ///< The rollback's first entry.
    EntryNumber origin = 0;   ///< The entry that first made the changes.
    bool is_inverse = true;   ///< False if it made them again, by rolling a rollback back.
    /// The ids of the origin's `Unit`s that it took back, in ascending order.
    std::vector<ObjectId> units{};

    bool operator==(const Reversal&) const = default;
};

/// What can be read of a record without decoding its objects.
struct RecordHeader {
    EntryNumber entry = 0;
    Timestamp time{};
    std::uint64_t clock = 0;  ///< `World::clock`.
    PlayerId player = PlayerId::none;
    std::string op{};
    std::string verb{};
    RecordKind kind = RecordKind::command;
    bool changes_traits = false;  ///< Whether it changes traits, other than wear, of objects that it leaves existing.
    std::optional<StepLink> step{};
    std::optional<Reversal> reversal{};
    std::vector<ObjectId> ids{};  ///< As `HistoryEntry` has them.

    bool operator==(const RecordHeader&) const = default;
};

/// An `Edit` whose objects are kept elsewhere.
struct EditRef {
    Action action = Action::place;
    ObjectId id = ObjectId::none;
    ObjectRef before{};
    ObjectRef after{};
    PlayerId player = PlayerId::none;
    bool is_carried = false;
};

template <class AnyEdit>
struct BasicObjectChange {
    AnyEdit edit{};
    /// Whether only the object's traits changed. It is listed to say where it was, and its action means nothing.
    bool is_bystander = false;
    bool is_consequential = false;  ///< As `Outcome::consequential` has it.
};

using TraitChange = Change<TraitKey, Trait>;
using AreaChange = Change<ObjectId, Area>;

/// Each list has one net change for each id, in ascending order.
template <class AnyEdit>
struct BasicLogRecord {
    using Entry = BasicObjectChange<AnyEdit>;

    RecordHeader header{};
    std::vector<Entry> objects{};
    Changes others{};     ///< Of all but parts and pieces.
    Payments payments{};  ///< In ascending order of cause, and with the keys in ascending order too.

    /// Null if the record does not have it.
    [[nodiscard]] const Entry* object(ObjectId id) const;
    [[nodiscard]] const AreaChange* area(ObjectId id) const;
    [[nodiscard]] const TraitChange* trait(const TraitKey& key) const;
    [[nodiscard]] std::span<const TraitChange> traits_of(ObjectId holder) const;
    /// Whether the record makes or removes the holder, so that its traits come and go with it.
    [[nodiscard]] bool makes_or_removes(const Holder& holder) const;
    /// Whether the change is only the start or the end of a piece's decay, which followed from a change of an area.
    [[nodiscard]] bool is_wear(const TraitKey& key) const;
    /// The id under which an area's change counts: that of the piece that claims it, if the record edits that too.
    [[nodiscard]] ObjectId owner_of(const AreaChange& change) const;

    /// All that it changed, objects included.
    [[nodiscard]] Changes changes() const;
};

using ObjectChange = BasicObjectChange<Edit>;
using LogRecord = BasicLogRecord<Edit>;
/// A record that is being written, whose objects stay in the commit.
using LogRecordRef = BasicLogRecord<EditRef>;

[[nodiscard]] LogRecordRef ref_to(const LogRecord& record);

}  // namespace trowel
