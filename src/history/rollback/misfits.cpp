#include "history/rollback/misfits.hpp"

#include "base/existing.hpp"
#include "rules/free_piece_checks.hpp"
#include "rules/overlap_rule.hpp"
#include "rules/resting.hpp"
#include "rules/support_checks.hpp"
#include "world/slots.hpp"

#include <trowel/geometry/contact.hpp>

namespace trowel {
namespace {

class MisfitFinder {
public:
    MisfitFinder(const Game& game, const World& world, const Plan& plan, const LogRecord& record)
        : game_(game), world_(world), plan_(plan), record_(record) {}

    [[nodiscard]] Misfits run() {
        for (const auto check :
             {&MisfitFinder::check_world_size, &MisfitFinder::check_slots, &MisfitFinder::check_claims,
              &MisfitFinder::check_bodies, &MisfitFinder::check_support}) {
            if (misfits_.empty()) {
                (this->*check)();
            }
        }
        return std::move(misfits_);
    }

private:
    [[nodiscard]] const Edit* edit_of(ObjectId id) const {
        const auto found = std::ranges::lower_bound(plan_.edits, id, {}, &Edit::id);
        return found != plan_.edits.end() && found->id == id ? &*found : nullptr;
    }

    /// Whether an object of the record is as the record found it, or will be once the plan is written.
    [[nodiscard]] bool is_put_back(ObjectId id) const {
        const ObjectChange* change = record_.object(id);
        return change != nullptr && (edit_of(id) != nullptr || world_.object(id) == change->edit.before);
    }

    [[nodiscard]] bool is_put_back(const AreaEntry& entry) const {
        const AreaChange* change = record_.area(entry.id);
        return change != nullptr && (change->before == entry.area || edit_of(record_.owner_of(*change)) != nullptr);
    }

    void check_world_size() {
        std::size_t count =
            world_.object_count() -
            static_cast<std::size_t>(std::ranges::count_if(plan_.edits, [](const Edit& edit) { return !edit.after; }));
        for (const Edit& edit : plan_.edits) {
            if (!edit.before && ++count > game_.rules.max_objects) {
                misfits_.emplace(edit.id, SkipReason::world_full);
            }
        }
    }

    /// A piece that has to stay keeps its slots, which may be what another of the plan's pieces was to move into.
    void check_slots() {
        std::multimap<ObjectId, ObjectId> waiting_for;
        std::vector<ObjectId> staying;
        for (const Edit& edit : plan_.edits) {
            const auto* piece = std::get_if<Piece>(edit.arriving());
            if (piece == nullptr) {
                continue;
            }
            for_each_slot(piece->form, piece->placement, [&](const Slot& slot) {
                const ObjectId holder = world_.piece_at(slot);
                if (holder != ObjectId::none && holder != edit.id) {
                    if (edit_of(holder) != nullptr) {
                        waiting_for.emplace(holder, edit.id);
                    } else {
                        staying.push_back(edit.id);
                    }
                }
            });
        }
        while (!staying.empty()) {
            const ObjectId id = staying.back();
            staying.pop_back();
            if (misfits_.emplace(id, SkipReason::occupied).second) {
                const auto [first, last] = waiting_for.equal_range(id);
                std::for_each(first, last, [&](const auto& entry) { staying.push_back(entry.second); });
            }
        }
    }

    void check_claims() {
        for (const auto& write : plan_.other_writes.areas) {
            const AreaChange* change = record_.area(write.id);
            const std::optional<Area>& claim = write.value;
            if (!claim || claim->marker == ObjectId::none ||
                (change->after && change->after->outline().holds(claim->outline()))) {
                continue;
            }
            const auto is_rival = [&](const AreaEntry& other) {
                return other.area.marker != ObjectId::none && other.area.owner != claim->owner && !is_put_back(other) &&
                       other.area.overlaps(*claim);
            };
            if (std::ranges::any_of(world_.areas_near(claim->outline()), is_rival)) {
                misfits_.emplace(record_.owner_of(*change), SkipReason::occupied);
            }
        }
    }

    void check_bodies() {
        const auto is_free = [](const Edit& edit) {
            const auto* piece = std::get_if<Piece>(edit.arriving());
            return piece != nullptr && piece->is_free();
        };
        const bool has_free = has_free_pieces(world_) || std::ranges::any_of(plan_.edits, is_free);
        if (!has_free && game_.parts.overlap) {
            return;
        }
        WorkMeter meter;
        const BodyIndex index(world_, plan_.edits, meter);
        for (const Edit& edit : plan_.edits) {
            const bool arrives = takes_new_space(edit);
            if (arrives && is_in_the_way(index, index.arrival(edit.id))) {
                misfits_.emplace(edit.id, SkipReason::occupied);
            } else if (arrives && edit.after && is_free(edit) &&
                       !is_held(index, edit.id, std::get<Piece>(*edit.after))) {
                misfits_.emplace(edit.id, SkipReason::unsupported);
            } else if (has_free && (arrives || edit.arriving() == nullptr) && drops_load(index, edit)) {
                misfits_.emplace(edit.id, SkipReason::holds_up);
            }
        }
    }

    /// Objects that stood together before the record never block one another.
    [[nodiscard]] bool is_in_the_way(const BodyIndex& index, const Body& body) const {
        const auto is_clear = [&](const Body& other) {
            const auto meets_other = [&](const Solid& solid) {
                return std::ranges::any_of(other.solids, [&](const Solid& second) { return overlaps(solid, second); });
            };
            return (body.kind != nullptr && other.kind != nullptr) || is_put_back(other.id) ||
                   std::ranges::none_of(body.solids, meets_other);
        };
        return (body.kind != nullptr && overlaps_any_piece(index, body)) ||
               (!game_.parts.overlap && !index.for_each_near(body.bounds, BodyIndex::Among::objects, is_clear));
    }

    /// A piece with sockets stays when what held it is taken away, so it needs nothing.
    [[nodiscard]] bool is_held(const BodyIndex& index, ObjectId id, const Piece& piece) const {
        const Body body = resting_body_of(id, piece, world_.grid());
        return !body.is_carried() || !objects_under(index, body).empty() || rests_on_land(world_, body);
    }

    [[nodiscard]] bool drops_load(const BodyIndex& index, const Edit& edit) const {
        if (edit.leaving() == nullptr || is_stored(*edit.leaving())) {
            return false;
        }
        const Body holder = body_of(edit.id, *edit.leaving(), world_.grid());
        const auto stays_up = [&](const Body& near) {
            if (!near.is_carried() || (edit_of(near.id) != nullptr && takes_new_space(*edit_of(near.id)))) {
                return true;
            }
            const Piece piece = existing(world_.piece(near.id));
            return !rests_against(resting_body_of(near.id, piece, world_.grid()), holder, index.meter()) ||
                   is_held(index, near.id, piece);
        };
        const double margin = resting_gap + WorldInternals::pieces(world_).swing_margin();
        return !index.for_each_near(holder.bounds.grown(margin), BodyIndex::Among::free_pieces, stays_up);
    }

    void check_support() {
        const SupportFaults faults = find_support_faults(world_, plan_);
        for (const ObjectId id : faults.unsupported) {
            misfits_.emplace(id, SkipReason::unsupported);
        }
        for (const ObjectId id : faults.needed) {
            if (const Edit* edit = edit_of(id);
                edit != nullptr && (takes_new_space(*edit) || edit->arriving() == nullptr)) {
                misfits_.emplace(id, SkipReason::holds_up);
            }
        }
    }

    const Game& game_;
    const World& world_;
    const Plan& plan_;
    const LogRecord& record_;
    Misfits misfits_;
};

}  // namespace

Misfits find_misfits(const Game& game, const World& world, const Plan& plan, const LogRecord& record) {
    return MisfitFinder(game, world, plan, record).run();
}

}  // namespace trowel
