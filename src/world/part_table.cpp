#include "world/part_table.hpp"

#include "world/grains.hpp"

namespace trowel {

Solid PartTable::solid(std::uint32_t slot) const {
    const Record& record = records_[slot];
    const Vec3 size = Vec3(record.size[0], record.size[1], record.size[2]) / size_grains;
    return {record.shape, record.position, size, record.rotation};
}

std::optional<Part> PartTable::find(ObjectId id) const {
    const auto slot = slots_.find(id);
    if (!slot) {
        return std::nullopt;
    }
    const Record& record = records_[*slot];
    return Part{.solid = solid(*slot),
                .material = record.material,
                .color = record.color,
                .transparency = record.transparency / share_grains,
                .reflectance = record.reflectance / share_grains,
                .anchored = record.anchored,
                .is_protected = record.is_protected,
                .collides = record.collides,
                .name = names_[record.name],
                .placed_by = record.placed_by};
}

PartTable::Record PartTable::pack(ObjectId id, const Part& part) {
    const auto side = [&](int axis) { return count_grains<std::uint32_t>(part.solid.size[axis], size_grains); };
    return {.id = id,
            .position = to_grain(part.solid.position),
            .rotation = part.solid.rotation,
            .size = {side(0), side(1), side(2)},
            .name = names_.acquire(part.name),
            .placed_by = part.placed_by,
            .transparency = count_grains<std::uint16_t>(part.transparency, share_grains),
            .reflectance = count_grains<std::uint16_t>(part.reflectance, share_grains),
            .color = part.color,
            .shape = part.solid.shape,
            .material = part.material,
            .anchored = part.anchored,
            .is_protected = part.is_protected,
            .collides = part.collides};
}

std::vector<ObjectId> PartTable::ids() const {
    std::vector<ObjectId> ids;
    ids.reserve(size());
    for (const Record& record : records_) {
        if (record.id != ObjectId::none) {
            ids.push_back(record.id);
        }
    }
    return ids;
}

void PartTable::write(std::span<const Write<ObjectId, Part>> writes, std::vector<Change<ObjectId, Part>>& changes) {
    // Past this share of the world, building afresh is as quick as editing, and gives a better tree.
    const bool in_bulk = writes.size() > lane_count && writes.size() > size() / 3;
    for (const auto& [id, part] : writes) {
        const auto old_slot = slots_.find(id);
        Change<ObjectId, Part> change{id, find(id), std::nullopt};
        store(id, part);
        change.after = find(id);
        if (!in_bulk) {
            reindex(old_slot, change);
        }
        if (change.before != change.after) {
            changes.push_back(std::move(change));
        }
    }
    if (in_bulk) {
        rebuild_tree();
    }
}

void PartTable::reindex(std::optional<std::uint32_t> old_slot, const Change<ObjectId, Part>& change) {
    if (change.before && change.after && change.before->solid == change.after->solid) {
        return;
    }
    if (old_slot) {
        tree_.remove(*old_slot);
    }
    if (const auto slot = slots_.find(change.id)) {
        tree_.insert(tree_item(*slot));
    }
    ++revision_;
}

void PartTable::store(ObjectId id, const std::optional<Part>& part) {
    const auto slot = slots_.find(id);
    if (slot) {
        names_.release(records_[*slot].name);
    }
    if (part) {
        const std::uint32_t target = slot ? *slot : take_slot(id);
        records_[target] = pack(id, *part);
    } else if (slot) {
        records_[*slot].id = ObjectId::none;
        slots_.erase(id);
        free_slots_.push_back(*slot);
    }
}

std::uint32_t PartTable::take_slot(ObjectId id) {
    if (free_slots_.empty()) {
        free_slots_.push_back(static_cast<std::uint32_t>(records_.size()));
        records_.emplace_back();
    }
    const std::uint32_t slot = free_slots_.back();
    free_slots_.pop_back();
    slots_.set(id, slot);
    return slot;
}

void PartTable::rebuild_tree() {
    std::vector<TreeItem> items;
    items.reserve(size());
    for (std::uint32_t slot = 0; slot < records_.size(); ++slot) {
        if (records_[slot].id != ObjectId::none) {
            items.push_back(tree_item(slot));
        }
    }
    tree_ = Tree(std::move(items), Tree::Build::thorough);
    ++revision_;
}

}  // namespace trowel
