#include "world/object_table.hpp"

#include <algorithm>
#include <utility>

namespace trowel {

std::vector<ObjectId> ObjectTable::ids() const {
    std::vector<ObjectId> ids;
    ids.reserve(size());
    for (std::uint32_t row = 0; row < row_count(); ++row) {
        if (id_at(row) != ObjectId::none) {
            ids.push_back(id_at(row));
        }
    }
    std::ranges::sort(ids);
    return ids;
}

ObjectId ObjectTable::lowest_id() const {
    ObjectId lowest = ObjectId::none;
    for (std::uint32_t row = 0; row < row_count(); ++row) {
        const bool is_lower = lowest == ObjectId::none || id_at(row) < lowest;
        lowest = is_lower && stands_at(row) ? id_at(row) : lowest;
    }
    return lowest;
}

std::uint32_t ObjectTable::take_row(ObjectId id) {
    if (free_rows_.empty()) {
        free_rows_.push_back(static_cast<std::uint32_t>(row_count()));
        low_ids_.grow_to(row_count() + 1);
    }
    const std::uint32_t row = free_rows_.back();
    free_rows_.pop_back();
    set_id(row, id);
    rows_.set(id, row);
    return row;
}

void ObjectTable::free_row(std::uint32_t row) {
    rows_.erase(id_at(row));
    set_id(row, ObjectId::none);
    free_rows_.push_back(row);
    attachments_.erase(row);
}

void ObjectTable::set_id(std::uint32_t row, ObjectId id) {
    low_ids_[row] = static_cast<std::uint32_t>(id);
    const auto high = static_cast<std::uint32_t>(static_cast<std::uint64_t>(id) >> 32U);
    if (high != 0 || row < high_ids_.size()) {
        high_ids_.grow_to(row + 1);
        high_ids_[row] = high;
    }
}

void ObjectTable::set_attachments(std::uint32_t row, const Attachments& attachments) {
    if (attachments.empty()) {
        attachments_.erase(row);
    } else {
        attachments_.insert_or_assign(row, attachments);
    }
}

void ObjectTable::update_tree() {
    const auto comes_or_goes = [&](std::uint32_t row) { return stands_at(row) != tree_.contains(row); };
    // Building afresh is then as quick, and gives a better tree.
    const std::size_t most_edits = std::max<std::size_t>(lane_count, size() / 3);
    if (stale_rows_.size() > most_edits &&
        std::cmp_greater(std::ranges::count_if(stale_rows_, comes_or_goes), most_edits)) {
        stale_rows_ = {};
        rebuild_tree();
        return;
    }
    std::vector<TreeItem> moved;
    for (const std::uint32_t row : stale_rows_) {
        if (comes_or_goes(row)) {
            tree_.contains(row) ? tree_.remove(row) : tree_.insert({box_of(row), row});
        } else if (tree_.contains(row)) {
            moved.reserve(stale_rows_.size());
            moved.push_back({box_of(row), row});
        }
    }
    tree_.move_all(moved);
    revision_ += stale_rows_.size();
    stale_rows_.clear();
}

void ObjectTable::refit_tree() {
    tree_.refit_all([&](std::uint32_t row) { return box_of(row); });
    ++revision_;
}

void ObjectTable::rebuild_tree() {
    std::vector<TreeItem> items;
    items.reserve(size());
    for (std::uint32_t row = 0; row < row_count(); ++row) {
        if (stands_at(row)) {
            items.push_back({box_of(row), row});
        }
    }
    tree_ = Tree(std::move(items), Tree::Build::thorough);
    ++revision_;
}

}  // namespace trowel
