#pragma once

#include "geometry/prefetch.hpp"
#include "world/group_path_table.hpp"
#include "world/object_refs.hpp"
#include "world/object_table.hpp"
#include "world/pool.hpp"
#include "world/slot_map.hpp"
#include "world/support_body.hpp"

#include <trowel/world/changes.hpp>
#include <trowel/world/grid.hpp>

#include <set>

namespace trowel {

/// Whose storage a stored piece is in. The world's counts as that of `PlayerId::none`.
[[nodiscard]] inline Holder storage_of(const Piece& piece) {
    return piece.storage_team != TeamId::none ? Holder::of(piece.storage_team)
                                              : Holder::of(piece.storage.value_or(PlayerId::none));
}

/// A world's pieces, packed, with the slots that they hold and the storages that they are in.
class PieceTable final : public ObjectTable {
public:
    /// None for a stored piece, which is not in the tree.
    [[nodiscard]] std::size_t solid_count(std::uint32_t row) const override;
    [[nodiscard]] Solid solid(std::uint32_t row, std::size_t index) const override;
    void prefetch_item(std::uint32_t row) const override { prefetch(records_[row]); }

    [[nodiscard]] const Grid& grid() const { return grid_; }
    void set_grid(Grid grid);

    [[nodiscard]] std::optional<Piece> find(ObjectId id) const;
    [[nodiscard]] const GroupPath& groups_at(std::uint32_t row) const {
        return group_paths_[extras_[records_[row].extras].groups];
    }
    [[nodiscard]] ObjectId holder_of(const Slot& slot) const;
    [[nodiscard]] std::size_t stored_count() const { return stored_.size(); }
    /// How many free pieces stand.
    [[nodiscard]] std::size_t free_count() const { return free_count_; }
    [[nodiscard]] bool is_free(std::uint32_t row) const { return records_[row].is_free != 0; }
    /// Null if the palette has lost it.
    [[nodiscard]] const PieceKind* kind_at(std::uint32_t row) const { return types_[records_[row].type].kind; }
    /// In the piece's own frame.
    [[nodiscard]] std::span<const Solid> collider_at(std::uint32_t row) const {
        return types_[records_[row].type].collider;
    }
    [[nodiscard]] Pose pose_at(std::uint32_t row) const;
    /// Null unless the piece stands, and its kind has support.
    [[nodiscard]] const SupportShape* support_shape_at(std::uint32_t row) const {
        return records_[row].is_stored != 0 ? nullptr : types_[records_[row].type].support.get();
    }
    /// No socket is further than this from the bounds of its piece.
    [[nodiscard]] double socket_margin() const { return socket_margin_; }
    /// No point of a shut free piece is further than this from its bounds while it is open.
    [[nodiscard]] double swing_margin() const { return swing_margin_; }
    [[nodiscard]] std::vector<ObjectId> stored_in(const Holder& storage) const;
    [[nodiscard]] std::map<std::string, std::size_t> counts_by_name() const;

    void write(std::span<const WriteRef<Piece>> writes, std::vector<Change<ObjectId, Piece>>& changes);
    /// Adds one piece and leaves the tree stale, until `rebuild_tree`.
    void load(ObjectId id, const Piece& piece);

protected:
    [[nodiscard]] Box box_of(std::uint32_t row) const override;

private:
    /// What many pieces have in common.
    struct Type {
        Piece sample;
        std::vector<Solid> collider{};
        const PieceKind* kind = nullptr;
        std::size_t count = 0;
        std::shared_ptr<const SupportShape> support{};
    };

    /// What most pieces do without.
    struct Extras {
        double lift = 0;
        std::uint32_t keeper = 0;  ///< The id of the player or the team whose storage the piece is in.
        std::uint32_t groups = 0;  ///< A number in `group_paths_`.

        bool operator==(const Extras&) const = default;
    };

    struct Record {
        Cell cell;  ///< For a free piece, x is its number in `spots_`.
        PlayerId placed_by;
        std::uint32_t extras;  ///< A number in `extras_`.
        // All of one type, or Windows would not pack them together.
        std::uint32_t type : 26;
        std::uint32_t turns : 2;
        std::uint32_t is_stored : 1;
        std::uint32_t is_teams : 1;
        std::uint32_t is_free : 1;
        std::uint32_t is_entered : 1;  ///< Whether it holds its slots, or is listed in its storage.

        [[nodiscard]] Placement on_grid() const { return {cell, static_cast<int>(turns)}; }
    };
    static_assert(sizeof(Record) == 24, "With its id and the indexes, a piece must stay within 100 bytes");

    [[nodiscard]] std::uint32_t type_of(const Piece& piece);
    void fit_to_grid(Type& type);
    [[nodiscard]] const Spot& spot_of(const Record& record) const {
        return spots_[static_cast<std::uint32_t>(record.cell.x)];
    }
    [[nodiscard]] Holder storage_at(std::uint32_t row) const {
        return {records_[row].is_teams != 0 ? Holder::Kind::team : Holder::Kind::player,
                extras_[records_[row].extras].keeper};
    }
    [[nodiscard]] Record pack(const Piece& piece);
    void store(ObjectId id, const Piece* piece);
    void enter(std::uint32_t row);
    void leave(std::uint32_t row);

    Grid grid_;
    ChunkedArray<Record> records_;
    GroupPathTable group_paths_;
    std::vector<Type> types_;
    std::multimap<std::string, std::uint32_t> types_by_name_;
    SlotMap slots_;
    Pool<Extras> extras_;
    Pool<Spot> spots_;  ///< Of the free pieces.
    std::size_t free_count_ = 0;
    double socket_margin_ = 0;
    double swing_margin_ = 0;
    std::set<std::pair<Holder, ObjectId>> stored_;
};

}  // namespace trowel
