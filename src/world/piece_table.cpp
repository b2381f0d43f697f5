#include "world/piece_table.hpp"

#include "world/decay.hpp"
#include "world/group_paths.hpp"
#include "world/quantization.hpp"
#include "world/slots.hpp"

namespace trowel {

std::size_t PieceTable::solid_count(std::uint32_t row) const {
    return records_[row].is_stored != 0 ? 0 : types_[records_[row].type].collider.size();
}

Solid PieceTable::solid(std::uint32_t row, std::size_t index) const {
    return pose_at(row).place(collider_at(row)[index]);
}

Pose PieceTable::pose_at(std::uint32_t row) const {
    const Record& record = records_[row];
    if (record.is_free != 0) {
        return {spot_of(record).position, 0, spot_of(record).rotation};
    }
    const Vec3 cells = origin_in_cells(types_[record.type].sample.form, record.on_grid());
    return {quantize(grid_.lattice.point_at(cells) + up * extras_[record.extras].lift), record.on_grid().turns};
}

/// An open door gives and takes support where it is when it is shut, so it must be found there too.
Box PieceTable::box_of(std::uint32_t row) const {
    Bounds all = bounds(row);
    if (const Type& type = types_[records_[row].type]; type.support && type.sample.swing != 0) {
        all.include(SupportBody(*type.support, pose_at(row)).bounds);
    }
    return Box::around(all);
}

void PieceTable::set_grid(Grid grid) {
    grid_ = std::move(grid);
    for (PieceKind& kind : grid_.palette) {
        if (kind.max_health > 0) {
            kind.traits[health_trait] = kind.max_health;
        }
    }
    socket_margin_ = 0;
    swing_margin_ = 0;
    for (Type& type : types_) {
        fit_to_grid(type);
    }
    refit_tree();
}

void PieceTable::fit_to_grid(Type& type) {
    type.collider = grid_.collider_of(type.sample);
    type.kind = grid_.kind_named(type.sample.name);
    std::optional<SupportShape> support = SupportShape::of(type.sample, grid_);
    type.support = support ? std::make_shared<const SupportShape>(std::move(*support)) : nullptr;
    for (const PieceSocket& socket : type.kind != nullptr ? type.kind->sockets : std::span<const PieceSocket>()) {
        // The centre of any shape is within its bounds, however it is turned.
        double nearest = unlimited;
        for (const Solid& solid : type.collider) {
            nearest = std::min(nearest, glm::distance(socket.position, solid.position));
        }
        socket_margin_ = std::max(socket_margin_, nearest);
    }
    if (type.sample.is_free() && type.sample.swing != 0 && type.kind != nullptr && type.kind->hinge) {
        for (const Solid& solid : type.collider) {
            const double radius = glm::distance(solid.position, type.kind->hinge->point) + glm::length(solid.size) / 2;
            swing_margin_ = std::max(swing_margin_, radius);
        }
    }
}

std::optional<Piece> PieceTable::find(ObjectId id) const {
    const auto row = row_of(id);
    if (!row) {
        return std::nullopt;
    }
    const Record& record = records_[*row];
    Piece piece = types_[record.type].sample;
    piece.placement = record.is_free != 0 ? Placement{.spot = spot_of(record)} : record.on_grid();
    const Extras& extras = extras_[record.extras];
    piece.lift = extras.lift;
    piece.placed_by = record.placed_by;
    if (record.is_stored != 0) {
        piece.storage = record.is_teams != 0 ? PlayerId::none : PlayerId{extras.keeper};
        piece.storage_team = record.is_teams != 0 ? TeamId{extras.keeper} : TeamId::none;
    }
    if (extras.groups != 0) {
        put_in_groups(piece, groups_at(*row));
    }
    piece.attachments = attachments_at(*row);
    return piece;
}

ObjectId PieceTable::holder_of(const Slot& slot) const {
    const auto row = slots_.find(slot);
    return row ? id_at(*row) : ObjectId::none;
}

std::vector<ObjectId> PieceTable::stored_in(const Holder& storage) const {
    std::vector<ObjectId> ids;
    for (auto entry = stored_.lower_bound({storage, ObjectId::none}); entry != stored_.end() && entry->first == storage;
         ++entry) {
        ids.push_back(entry->second);
    }
    return ids;
}

std::map<std::string, std::size_t> PieceTable::counts_by_name() const {
    std::map<std::string, std::size_t> counts;
    for (const Type& type : types_) {
        if (type.count > 0) {
            counts[type.sample.name] += type.count;
        }
    }
    return counts;
}

void PieceTable::write(std::span<const WriteRef<Piece>> writes, std::vector<Change<ObjectId, Piece>>& changes) {
    // All leave their slots before any takes one, since a row of walls may move onto itself.
    for (const auto& write : writes) {
        if (const auto row = row_of(write.id); row && records_[*row].is_entered != 0) {
            leave(*row);
            mark_stale(*row);
        }
    }
    for (const auto& [id, piece] : writes) {
        if (std::optional<Piece> before = find(id); piece != nullptr ? before != *piece : before.has_value()) {
            store(id, piece);
            changes.push_back({id, std::move(before), piece != nullptr ? std::optional(*piece) : std::nullopt});
        }
    }
    for (const auto& write : writes) {
        if (const auto row = row_of(write.id); row && records_[*row].is_entered == 0) {
            enter(*row);
            // One that is in the tree was marked as it left.
            if (!tree().contains(*row)) {
                mark_stale(*row);
            }
        }
    }
    update_tree();
}

void PieceTable::load(ObjectId id, const Piece& piece) {
    store(id, &piece);
    if (const auto row = row_of(id)) {
        enter(*row);
    }
}

std::uint32_t PieceTable::type_of(const Piece& piece) {
    for (auto [entry, end] = types_by_name_.equal_range(piece.name); entry != end; ++entry) {
        const Piece& known = types_[entry->second].sample;
        if (known.variant == piece.variant && known.form == piece.form && known.swing == piece.swing) {
            return entry->second;
        }
    }
    const Piece sample{.name = piece.name, .form = piece.form, .variant = piece.variant, .swing = piece.swing};
    fit_to_grid(types_.emplace_back(Type{sample}));
    return types_by_name_.emplace(piece.name, static_cast<std::uint32_t>(types_.size() - 1))->second;
}

PieceTable::Record PieceTable::pack(const Piece& piece) {
    const Holder storage = storage_of(piece);
    const auto keep_spot = [&] { return static_cast<int>(spots_.add(pose_of(piece, grid_.lattice).spot())); };
    return {.cell = piece.is_free() ? Cell{keep_spot(), 0, 0} : piece.placement.cell,
            .placed_by = piece.placed_by,
            .extras = extras_.add({piece.lift, static_cast<std::uint32_t>(storage.id),
                                   group_paths_.acquire(piece.group, detailed_path_of(piece))}),
            .type = type_of(piece) & 0x3FFFFFFU,
            .turns = static_cast<std::uint32_t>(piece.placement.turns) & 3U,
            .is_stored = piece.storage ? 1U : 0U,
            .is_teams = storage.kind == Holder::Kind::team ? 1U : 0U,
            .is_free = piece.is_free() ? 1U : 0U,
            .is_entered = 0};
}

void PieceTable::store(ObjectId id, const Piece* piece) {
    const auto old_row = row_of(id);
    if (old_row) {
        const Record& record = records_[*old_row];
        group_paths_.release(extras_[record.extras].groups);
        extras_.remove(record.extras);
        spots_.remove(record.is_free != 0 ? static_cast<std::uint32_t>(record.cell.x) : 0);
    }
    if (piece != nullptr) {
        const std::uint32_t row = old_row ? *old_row : take_row(id);
        records_.grow_to(row + 1);
        records_[row] = pack(*piece);
        set_attachments(row, piece->attachments);
    } else if (old_row) {
        free_row(*old_row);
    }
}

/// Puts a row into the indexes, but for the tree.
void PieceTable::enter(std::uint32_t row) {
    Record& record = records_[row];
    record.is_entered = 1;
    ++types_[record.type].count;
    if (record.is_stored != 0) {
        stored_.emplace(storage_at(row), id_at(row));
        return;
    }
    free_count_ += record.is_free;
    for_each_slot(types_[record.type].sample.form, record.on_grid(), [&](const Slot& slot) { slots_.add(slot, row); });
}

void PieceTable::leave(std::uint32_t row) {
    Record& record = records_[row];
    record.is_entered = 0;
    --types_[record.type].count;
    if (record.is_stored != 0) {
        stored_.erase({storage_at(row), id_at(row)});
        return;
    }
    free_count_ -= record.is_free;
    for_each_slot(types_[record.type].sample.form, record.on_grid(),
                  [&](const Slot& slot) { slots_.erase(slot, row); });
}

}  // namespace trowel
