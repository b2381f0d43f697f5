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
    std::optional<Part> part;
    if (const auto row = row_of(id)) {
        unpack(*row, part.emplace());
    }
    return part;
}

void PartTable::unpack(std::uint32_t row, Part& part) const {
    const Record& record = records_[row];
    const Style& style = styles_[record.style];
    part.solid = solid(row, 0);
    part.material = style.material;
    part.color = Color::from_rgb(record.color);
    part.transparency = style.transparency / share_grains;
    part.reflectance = style.reflectance / share_grains;
    part.anchored = record.anchored != 0;
    part.is_protected = record.is_protected != 0;
    part.collides = record.collides != 0;
    part.name = style.name;
    part.placed_by = style.placed_by;
    part.attachments = attachments_at(row);
    if (!part.anchored) {
        part.put_at = loose_.at(id_at(row));
    }
    if (record.groups != 0) {
        put_in_groups(part, groups_at(row));
    }
}

PartTable::Record PartTable::pack(const Part& part) {
    const auto side = [&](int axis) { return count_grains<std::uint32_t>(part.solid.size[axis], size_grains); };
    return {.position = quantize(part.solid.position),
            .rotation = part.solid.rotation,
            .size = {side(0), side(1), side(2)},
            .style = styles_.acquire({part.placed_by, count_grains<std::uint16_t>(part.transparency, share_grains),
                                      count_grains<std::uint16_t>(part.reflectance, share_grains), part.material,
                                      part.name}),
            .groups = group_paths_.acquire(part.group, detailed_path_of(part)),
            .color = part.color.rgb() & 0xFFFFFFU,
            .shape = static_cast<std::uint32_t>(part.solid.shape) & 0x7U,
            .anchored = part.anchored ? 1U : 0U,
            .is_protected = part.is_protected ? 1U : 0U,
            .collides = part.collides ? 1U : 0U};
}

void PartTable::write(std::span<const WriteRef<Part>> writes, std::vector<Change<ObjectId, Part>>& changes) {
    for (const auto& [id, part] : writes) {
        std::optional<std::uint32_t> row = row_of(id);
        auto& [changed_id, before, after] = changes.emplace_back();
        changed_id = id;
        if (row) {
            unpack(*row, before.emplace());
        }
        if (part != nullptr) {
            row = store(id, row, *part);
            unpack(*row, after.emplace());
        } else if (row) {
            release(*row);
            free_row(*row);
        }
        if (row && (!before || !after || before->solid != after->solid)) {
            mark_stale(*row);
        } else if (before == after) {
            changes.pop_back();
        }
    }
    update_tree();
}

std::uint32_t PartTable::store(ObjectId id, std::optional<std::uint32_t> old_row, const Part& part) {
    const Record record = pack(part);
    if (old_row) {
        release(*old_row);
    }
    const std::uint32_t row = old_row ? *old_row : take_row(id);
    records_.grow_to(row + 1);
    records_[row] = record;
    set_attachments(row, part.attachments);
    if (!part.anchored) {
        const std::optional<Spot>& put_at = part.put_at;
        loose_.emplace(id, put_at ? std::optional(Spot{quantize(put_at->position), put_at->rotation}) : std::nullopt);
        loose_tree_.insert({Box::around(bounds(row)), row});
    }
    return row;
}

void PartTable::release(std::uint32_t row) {
    styles_.release(records_[row].style);
    group_paths_.release(records_[row].groups);
    if (records_[row].anchored == 0) {
        loose_.erase(id_at(row));
        loose_tree_.remove(row);
    }
}

}  // namespace trowel
