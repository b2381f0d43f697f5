#include "world/support_table.hpp"

#include "world/id_lists.hpp"
#include "world/internals.hpp"
#include "world/support_solver.hpp"

#include <utility>

namespace trowel {
namespace {

constexpr std::size_t most_changes_kept = 16'384;

/// Nothing unless the piece stands and has support.
std::optional<std::uint32_t> row_needing_support(const PieceTable& pieces, ObjectId id) {
    const std::optional<std::uint32_t> row = pieces.row_of(id);
    return row && pieces.support_shape_at(*row) != nullptr ? row : std::nullopt;
}

bool stands_alike(const Piece& first, const Piece& second) {
    const auto stance = [](const Piece& it) { return std::tie(it.name, it.form, it.placement, it.lift, it.storage); };
    return stance(first) == stance(second);
}

}  // namespace

std::size_t SupportTable::count_unsupported(const World& world) const {
    const PieceTable& pieces = WorldInternals::pieces(world);
    std::size_t count = 0;
    for (std::uint32_t row = 0; row < pieces.row_count(); ++row) {
        const bool has_none = values_[row] == 0 && pieces.id_at(row) != ObjectId::none;
        count += has_none && pieces.support_shape_at(row) != nullptr ? 1U : 0U;
    }
    return count;
}

void SupportTable::solve_all(const World& world) {
    values_ = {};
    values_.grow_to(WorldInternals::pieces(world).row_count());
    SupportSolver(world, values_).solve_all();
    forgotten_changes_ = revision() + 1;
    changed_.clear();
}

SupportTable::PendingWrite SupportTable::before_write(const World& world, std::span<const WriteRef<Piece>> writes) {
    PendingWrite pending;
    for (const auto& [id, piece] : writes) {
        const std::optional<Piece> before = piece != nullptr ? world.piece(id) : std::nullopt;
        if (!before || !stands_alike(*before, *piece)) {
            note_replaced(world, id, pending);
        }
    }
    return pending;
}

void SupportTable::note_replaced(const World& world, ObjectId id, PendingWrite& pending) {
    const PieceTable& pieces = WorldInternals::pieces(world);
    if (const std::optional<std::uint32_t> row = row_needing_support(pieces, id); row && values_[*row] > 0) {
        const SupportBody body(*pieces.support_shape_at(*row), pieces.pose_at(*row));
        pending.departures.emplace_back(body.bounds, std::exchange(values_[*row], 0));
    }
    pending.arrivals.push_back(id);
}

void SupportTable::after_write(const World& world, PendingWrite pending) {
    const PieceTable& pieces = WorldInternals::pieces(world);
    values_.grow_to(pieces.row_count());
    sort_and_drop_repeats(pending.arrivals);
    SupportSolver solver(world, values_);
    for (const auto& [bounds, value] : pending.departures) {
        solver.note_departure(bounds, value);
    }
    for (const ObjectId id : pending.arrivals) {
        if (const std::optional<std::uint32_t> row = row_needing_support(pieces, id)) {
            solver.note_arrival(*row);
        }
    }
    solver.solve();
    work_ += solver.work();
    note_changes(world, solver, pending.arrivals);
}

void SupportTable::note_changes(const World& world, const SupportSolver& solver, std::span<const ObjectId> arrivals) {
    std::vector<SupportSolver::Before> journal = solver.journal();
    std::ranges::stable_sort(journal, {}, &SupportSolver::Before::node);
    journal.erase(std::ranges::unique(journal, {}, &SupportSolver::Before::node).begin(), journal.end());
    for (const auto& [row, before] : journal) {
        const ObjectId id = WorldInternals::pieces(world).id_at(row);
        if (values_[row] == before || std::ranges::binary_search(arrivals, id)) {
            continue;
        }
        changed_.push_back(id);
        if (is_watching_ && (before == 0 || values_[row] == 0)) {
            crossings_.push_back({id, before > 0});
        }
    }
    if (changed_.size() > most_changes_kept) {
        forgotten_changes_ = revision();
        changed_ = std::vector<ObjectId>();
    }
}

void SupportTable::start_watching() {
    is_watching_ = true;
}

void SupportTable::stop_watching() {
    is_watching_ = false;
    crossings_ = std::vector<Crossing>();
}

std::vector<ObjectId> SupportTable::fallen_since(const World& world, std::size_t note_count) const {
    // A piece's first note tells how it began.
    std::vector<Crossing> firsts(crossings_.begin() + static_cast<std::ptrdiff_t>(note_count), crossings_.end());
    std::ranges::stable_sort(firsts, {}, &Crossing::id);
    firsts.erase(std::ranges::unique(firsts, {}, &Crossing::id).begin(), firsts.end());
    std::vector<ObjectId> ids;
    for (const auto& [id, has_fallen] : firsts) {
        const std::optional<std::uint32_t> row = row_needing_support(WorldInternals::pieces(world), id);
        if (has_fallen && row && values_[*row] == 0) {
            ids.push_back(id);
        }
    }
    return ids;
}

std::optional<std::span<const ObjectId>> SupportTable::changed_since(std::uint64_t revision) const {
    if (revision < forgotten_changes_ || revision > this->revision()) {
        return std::nullopt;
    }
    return std::span(changed_).subspan(static_cast<std::size_t>(revision - forgotten_changes_));
}

void SupportTable::set_boundary_values(const World& world, std::span<const BoundaryValue> values) {
    const PieceTable& pieces = WorldInternals::pieces(world);
    PendingWrite pending;
    for (const auto& [id, value] : values) {
        const std::optional<std::uint32_t> row = row_needing_support(pieces, id);
        if (row && value > 0) {
            boundaries_[id] = {value, pieces.pose_at(*row).origin};
        } else {
            boundaries_.erase(id);
        }
        note_replaced(world, id, pending);
    }
    after_write(world, std::move(pending));
}

int SupportTable::boundary_value_of(ObjectId id, const Vec3& origin) const {
    const auto found = boundaries_.empty() ? boundaries_.end() : boundaries_.find(id);
    return found != boundaries_.end() && found->second.origin == origin ? found->second.value : 0;
}

}  // namespace trowel
