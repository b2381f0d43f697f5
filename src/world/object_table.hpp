#pragma once

#include "geometry/solid_index.hpp"
#include "world/id_map.hpp"

#include <trowel/world/attachments.hpp>

namespace trowel {

/// What the tables of parts and of pieces share: a row for each object, and a tree whose items are those rows.
class ObjectTable : public SolidIndex {
public:
    [[nodiscard]] const Tree& tree() const final { return tree_; }

    [[nodiscard]] std::size_t size() const { return row_count() - free_rows_.size(); }
    /// Free rows included.
    [[nodiscard]] std::size_t row_count() const { return low_ids_.size(); }
    [[nodiscard]] std::optional<std::uint32_t> row_of(ObjectId id) const { return rows_.find(id); }
    [[nodiscard]] ObjectId id_at(std::uint32_t row) const {
        return ObjectId{std::uint64_t{row < high_ids_.size() ? high_ids_[row] : 0} << 32U | low_ids_[row]};
    }
    /// In ascending order.
    [[nodiscard]] std::vector<ObjectId> ids() const;
    /// Of those that stand; none if none does.
    [[nodiscard]] ObjectId lowest_id() const;
    /// 0 if the object is not in this table.
    [[nodiscard]] std::size_t attachment_bytes_of(ObjectId id) const {
        const auto row = attachments_.empty() ? std::nullopt : row_of(id);
        return row ? attachments_at(*row).bytes() : 0;
    }
    /// Differs after any change to the tree.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    void rebuild_tree();

protected:
    /// What the tree holds of a row, which is at least its bounds.
    [[nodiscard]] virtual Box box_of(std::uint32_t row) const { return Box::around(bounds(row)); }

    /// A row that was freed, or else the one after the last.
    [[nodiscard]] std::uint32_t take_row(ObjectId id);
    void free_row(std::uint32_t row);
    /// The row has come, gone or moved. The tree follows at `update_tree`.
    void mark_stale(std::uint32_t row) { stale_rows_.push_back(row); }
    void update_tree();
    /// For when every object has a new size, in much the same place among the others.
    void refit_tree();

    [[nodiscard]] Attachments attachments_at(std::uint32_t row) const {
        const auto found = attachments_.find(row);
        return found != attachments_.end() ? found->second : Attachments();
    }

    void set_attachments(std::uint32_t row, const Attachments& attachments);

private:
    [[nodiscard]] bool stands_at(std::uint32_t row) const {
        return id_at(row) != ObjectId::none && solid_count(row) > 0;
    }
    void set_id(std::uint32_t row, ObjectId id);

    /// The halves of each row's id, which is none in a free row. Few worlds ever need the upper half.
    ChunkedArray<std::uint32_t> low_ids_;
    ChunkedArray<std::uint32_t> high_ids_;
    std::vector<std::uint32_t> stale_rows_;
    std::vector<std::uint32_t> free_rows_;
    IdMap rows_;
    std::map<std::uint32_t, Attachments> attachments_;  ///< Only of the rows that have any.
    Tree tree_;
    std::uint64_t revision_ = 0;
};

}  // namespace trowel
