#pragma once

#include "geometry/solid_index.hpp"
#include "world/id_map.hpp"

#include <trowel/world/attachments.hpp>

namespace trowel {

/// What the tables of parts and of pieces share: a row for each object, and a tree whose items are those rows.
class ObjectTable : public SolidIndex {
public:
    [[nodiscard]] const Tree& tree() const final { return tree_; }

    [[nodiscard]] std::size_t size() const { return ids_.size() - free_rows_.size(); }
    /// Free rows included.
    [[nodiscard]] std::size_t row_count() const { return ids_.size(); }
    [[nodiscard]] std::optional<std::uint32_t> row_of(ObjectId id) const { return rows_.find(id); }
    [[nodiscard]] ObjectId id_at(std::uint32_t row) const { return ids_[row]; }
    /// In ascending order.
    [[nodiscard]] std::vector<ObjectId> ids() const;
    /// Of those that stand; none if none does.
    [[nodiscard]] ObjectId lowest_id() const;
    /// Differs after any change to the tree.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    void rebuild_tree();

protected:
    /// What the tree holds of a row, which is at least its bounds.
    [[nodiscard]] virtual Box box_of(std::uint32_t row) const { return Box::around(bounds(row)); }
    /// Whether building the tree afresh is as quick as this many edits. It also gives a better tree.
    [[nodiscard]] bool is_bulk(std::size_t edits) const { return edits > lane_count && edits > size() / 3; }

    /// A row that was freed, or else the one after the last.
    [[nodiscard]] std::uint32_t take_row(ObjectId id);
    void free_row(std::uint32_t row);
    void add_to_tree(std::uint32_t row);
    void remove_from_tree(std::uint32_t row);
    /// For when every object has a new size, in much the same place among the others.
    void refit_tree();

    [[nodiscard]] Attachments attachments_at(std::uint32_t row) const {
        const auto found = attachments_.find(row);
        return found != attachments_.end() ? found->second : Attachments();
    }

    void set_attachments(std::uint32_t row, const Attachments& attachments);

private:
    ChunkedArray<ObjectId> ids_;  ///< None in a free row.
    std::vector<std::uint32_t> free_rows_;
    IdMap rows_;
    std::map<std::uint32_t, Attachments> attachments_;  ///< Only of the rows that have any.
    Tree tree_;
    std::uint64_t revision_ = 0;
};

}  // namespace trowel
