#include "world/object_table.hpp"

#include <algorithm>

namespace trowel {

std::vector<ObjectId> ObjectTable::ids() const {
    std::vector<ObjectId> ids;
    ids.reserve(size());
    for (std::size_t row = 0; row < ids_.size(); ++row) {
        if (ids_[row] != ObjectId::none) {
            ids.push_back(ids_[row]);
        }
    }
    std::ranges::sort(ids);
    return ids;
}

ObjectId ObjectTable::lowest_id() const {
    ObjectId lowest = ObjectId::none;
    for (std::uint32_t row = 0; row < ids_.size(); ++row) {
        const bool is_lower = ids_[row] != ObjectId::none && (lowest == ObjectId::none || ids_[row] < lowest);
        lowest = is_lower && solid_count(row) > 0 ? ids_[row] : lowest;
    }
    return lowest;
}

std::uint32_t ObjectTable::take_row(ObjectId id) {
    if (free_rows_.empty()) {
        free_rows_.push_back(static_cast<std::uint32_t>(ids_.size()));
        ids_.grow_to(ids_.size() + 1);
    }
    const std::uint32_t row = free_rows_.back();
    free_rows_.pop_back();
    ids_[row] = id;
    rows_.set(id, row);
    return row;
}

void ObjectTable::free_row(std::uint32_t row) {
    rows_.erase(ids_[row]);
    ids_[row] = ObjectId::none;
    free_rows_.push_back(row);
    attachments_.erase(row);
}

void ObjectTable::set_attachments(std::uint32_t row, const Attachments& attachments) {
    if (attachments.empty()) {
        attachments_.erase(row);
    } else {
        attachments_.insert_or_assign(row, attachments);
    }
}

void ObjectTable::add_to_tree(std::uint32_t row) {
    tree_.insert({box_of(row), row});
    ++revision_;
}

void ObjectTable::remove_from_tree(std::uint32_t row) {
    tree_.remove(row);
    ++revision_;
}

void ObjectTable::refit_tree() {
    tree_.refit_all([&](std::uint32_t row) { return box_of(row); });
    ++revision_;
}

void ObjectTable::rebuild_tree() {
    std::vector<TreeItem> items;
    items.reserve(size());
    for (std::uint32_t row = 0; row < ids_.size(); ++row) {
        if (ids_[row] != ObjectId::none && solid_count(row) > 0) {
            items.push_back({box_of(row), row});
        }
    }
    tree_ = Tree(std::move(items), Tree::Build::thorough);
    ++revision_;
}

}  // namespace trowel
