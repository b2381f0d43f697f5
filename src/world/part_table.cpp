#include "world/part_table.hpp"

#include "world/group_paths.hpp"
#include "world/quantization.hpp"

namespace trowel {

Solid PartTable::solid(std::uint32_t row, std::size_t /*index*/) const {
    const Record& record = records_[row];
    const Vec3 size = Vec3(record.size[0], record.size[1], record.size[2]) / size_grains;
    return {static_cast<Shape>(record.shape), record.position, size, record.rotation};
}

std::optional<Part> PartTable::find(ObjectId id) const {
    const auto row = row_of(id);
    if (!row) {
        return std::nullopt;
    }
    const Record& record = records_[*row];
    std::optional<Part> part = Part{.solid = solid(*row, 0),
                                    .material = static_cast<Material>(record.material),
                                    .color = Color::from_rgb(record.color),
                                    .transparency = record.transparency / share_grains,
                                    .reflectance = record.reflectance / share_grains,
                                    .anchored = record.anchored != 0,
                                    .is_protected = record.is_protected != 0,
                                    .collides = record.collides != 0,
                                    .name = names_[record.name],
                                    .placed_by = record.placed_by,

                                    .put_at = record.anchored != 0 ? std::nullopt : loose_.at(id),
                                    .attachments = attachments_at(*row)};
    if (record.groups != 0) {
        put_in_groups(*part, groups_at(*row));
    }
    return part;
}

PartTable::Record PartTable::pack(const Part& part) {
    const auto side = [&](int axis) { return count_grains<std::uint32_t>(part.solid.size[axis], size_grains); };
    return {.position = quantize(part.solid.position),
            .rotation = part.solid.rotation,
            .size = {side(0), side(1), side(2)},
            .name = names_.acquire(part.name),
            .placed_by = part.placed_by,
            .groups = group_paths_.acquire(part.group, detailed_path_of(part)),
            .color = part.color.rgb() & 0xFFFFFFU,
            .material = static_cast<std::uint32_t>(part.material) & 0x3FU,
            .is_protected = part.is_protected ? 1U : 0U,
            .collides = part.collides ? 1U : 0U,
            .transparency = count_grains<std::uint32_t>(part.transparency, share_grains) & 0x3FFFU,
            .reflectance = count_grains<std::uint32_t>(part.reflectance, share_grains) & 0x3FFFU,
            .shape = static_cast<std::uint32_t>(part.solid.shape) & 0x7U,
            .anchored = part.anchored ? 1U : 0U};
}

void PartTable::write(std::span<const Write<ObjectId, Part>> writes, std::vector<Change<ObjectId, Part>>& changes) {
    const bool in_bulk = is_bulk(writes.size());
    for (const auto& [id, part] : writes) {
        const auto old_row = row_of(id);
        Change<ObjectId, Part> change{id, find(id), std::nullopt};
        store(id, part);
        change.after = find(id);
        if (!in_bulk) {
            reindex(old_row, change);
        }
        if (change.before != change.after) {
            changes.push_back(std::move(change));
        }
    }
    if (in_bulk) {
        rebuild_tree();
    }
}

void PartTable::reindex(std::optional<std::uint32_t> old_row, const Change<ObjectId, Part>& change) {
    if (change.before && change.after && change.before->solid == change.after->solid) {
        return;
    }
    if (old_row) {
        remove_from_tree(*old_row);
    }
    if (const auto row = row_of(change.id)) {
        add_to_tree(*row);
    }
}

void PartTable::store(ObjectId id, const std::optional<Part>& part) {
    const auto row = row_of(id);
    if (row) {
        names_.release(records_[*row].name);
        group_paths_.release(records_[*row].groups);
        if (loose_.erase(id) > 0) {
            loose_tree_.remove(*row);
        }
    }
    if (part) {
        const std::uint32_t target = row ? *row : take_row(id);
        records_.grow_to(target + 1);
        records_[target] = pack(*part);
        set_attachments(target, part->attachments);
        if (!part->anchored) {
            loose_.emplace(id, part->put_at);
            loose_tree_.insert({Box::around(bounds(target)), target});
        }
    } else if (row) {
        free_row(*row);
    }
}

}  // namespace trowel
