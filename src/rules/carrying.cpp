#include "rules/carrying.hpp"

#include "base/existing.hpp"
#include "rules/request.hpp"
#include "rules/reshaping.hpp"
#include "rules/resting.hpp"
#include "world/id_lists.hpp"

#include <trowel/rules/free_pieces.hpp>

#include <deque>
#include <set>
#include <unordered_map>

namespace trowel {
namespace {

Refusal too_much_to_carry() {
    return Refusal(Reason::too_fast, "Too much is crowded there to check. Edit fewer objects at once");
}

/// Finds what is on an object, and works out what each piece is on only once.
class LoadFinder {
public:
    LoadFinder(const World& world, WorkMeter& meter, std::size_t most = max_objects_per_command)
        : index_(world, std::vector<ObjectId>(), meter), most_(most) {}

    /// The pieces that the object itself carries, in ascending order. Each raises the meter's limit, until there are
    /// more than a command can take.
    [[nodiscard]] std::vector<ObjectId> load_of(ObjectId carrier) {
        std::vector<ObjectId> load = pieces_against(carrier);
        std::erase_if(load, [&](ObjectId id) {
            const bool is_load = !has_too_many() && !index_.meter().is_exhausted() && carrier_at(id) == carrier;
            index_.meter().extend(is_load ? steps_allowed_for_free_piece : 0);
            return !is_load;
        });
        std::ranges::sort(load);
        return load;
    }

    [[nodiscard]] bool has_too_many() const { return has_too_many_ || carriers_.size() > most_; }

private:
    /// The first search has no limit, so that one object can always be removed, however many pieces are in its bounds.
    [[nodiscard]] std::vector<ObjectId> pieces_against(ObjectId carrier) {
        const World& world = index_.world();
        const PieceTable& pieces = WorldInternals::pieces(world);
        if (!world.stands(carrier)) {
            return {};
        }
        const Body holder = body_of(carrier, existing(world.object(carrier)), world.grid());
        WorkMeter unlimited_meter;
        WorkMeter& meter = std::exchange(is_first_search_, false) ? unlimited_meter : index_.meter();
        std::vector<ObjectId> ids;
        const auto note = [&](std::uint32_t row) {
            const PieceKind* kind = pieces.kind_at(row);
            const ObjectId id = pieces.id_at(row);
            if (pieces.is_free(row) && (kind == nullptr || kind->sockets.empty()) && id != carrier && meter.spend(16) &&
                rests_against(resting_body(id), holder, meter)) {
                ids.push_back(id);
                meter.extend(steps_allowed_for_free_piece / 8);
            }
            return meter.spend(2) && ids.size() <= most_;
        };
        // An open door rests as it does when it is shut, and its bounds may then be elsewhere.
        for_each_item_meeting(holder.bounds.grown(resting_gap + pieces.swing_margin()), pieces.tree(), note);
        index_.meter().add_unlimited(unlimited_meter.spent());
        has_too_many_ = has_too_many_ || ids.size() > most_;
        return ids;
    }

    [[nodiscard]] Body resting_body(ObjectId id) const {
        return resting_body_of(id, existing(index_.world().piece(id)), index_.world().grid());
    }

    [[nodiscard]] ObjectId carrier_at(ObjectId id) {
        const auto [entry, is_new] = carriers_.try_emplace(id);
        if (is_new) {
            index_.meter().spend(32);
            entry->second = carrier_of(index_, resting_body(id));
        }
        return entry->second;
    }

    bool is_first_search_ = true;
    bool has_too_many_ = false;
    BodyIndex index_;
    std::size_t most_;
    std::unordered_map<ObjectId, ObjectId> carriers_;
};

/// The ids, with all that they carry. Once the meter is exhausted, some of those may be missing.
std::vector<ObjectId> add_loads(const World& world, std::vector<ObjectId> ids, WorkMeter& meter) {
    sort_and_drop_repeats(ids);
    if (!has_free_pieces(world)) {
        return ids;
    }
    LoadFinder finder(world, meter);
    std::set<ObjectId> known(ids.begin(), ids.end());
    for (std::size_t next = 0; next < ids.size() && !meter.is_exhausted(); ++next) {
        std::ranges::copy_if(finder.load_of(ids[next]), std::back_inserter(ids),
                             [&](ObjectId id) { return known.insert(id).second; });
    }
    if (finder.has_too_many()) {
        meter.exhaust();
    }
    return {known.begin(), known.end()};
}

Spot frame_of(const Object& object, const Lattice& lattice) {
    const auto* piece = std::get_if<Piece>(&object);
    return piece != nullptr ? pose_of(*piece, lattice).spot() : std::get<Part>(object).solid.spot();
}

/// Nothing unless the object still stands, with the same shape and the same side up.
std::optional<Motion> upright_motion_of(const Edit& edit, const Lattice& lattice) {
    if (edit.arriving() == nullptr || edit.action == Action::upgrade) {
        return std::nullopt;
    }
    if (const auto* part = std::get_if<Part>(edit.arriving());
        part != nullptr && (!part->anchored || part->solid.at({}) != std::get<Part>(*edit.leaving()).solid.at({}))) {
        return std::nullopt;
    }
    const Spot from = frame_of(*edit.leaving(), lattice);
    const Spot to = frame_of(*edit.arriving(), lattice);
    const std::optional<Rotation> turn =
        from.rotation == to.rotation ? Rotation() : about_vertical(to.rotation * from.rotation.inverse());
    return turn ? std::optional(Motion{*turn, from.position, to.position - from.position}) : std::nullopt;
}

bool may_shed_load(const Edit& edit) {
    return edit.action == Action::move || edit.action == Action::upgrade ||
           (edit.leaving() != nullptr && edit.arriving() == nullptr && edit.action != Action::fall &&
            !is_stored(*edit.leaving()));
}

class Carrying {
public:
    Carrying(const Game& game, const World& world, const std::optional<MirrorPlane>& plane, Plan& plan,
             WorkMeter& meter)
        : game_(game), world_(world), plan_(plan), meter_(meter), finder_(world, meter, plan.most_edits) {
        // No piece can be turned upside down.
        if (plane && plane->axis != 1) {
            reflector_.emplace(world.grid(), *plane);
        }
    }

    [[nodiscard]] std::optional<Refusal> run() {
        find_first_loads();
        do {
            while (!due_.empty() && !refusal_ && !meter_.is_exhausted()) {
                carry(due_.front());
                due_.pop_front();
            }
            merge_into_plan();
        } while (!refusal_ && !meter_.is_exhausted() && take_those_left_unheld());
        if (finder_.has_too_many() || plan_.edits.size() > plan_.most_edits) {
            return check_count(max_objects_per_command + 1);
        }
        return meter_.is_exhausted() ? too_much_to_carry() : refusal_;
    }

private:
    struct Load {
        ObjectId id;
        ObjectId carrier;
    };

    /// A piece that the command moves together with its carrier follows that, even if the ground lifts it.
    void find_first_loads() {
        std::vector<Load> loads;
        std::set<ObjectId> following;
        for (const Edit& edit : plan_.edits) {
            for (const ObjectId id : may_shed_load(edit) ? finder_.load_of(edit.id) : std::vector<ObjectId>()) {
                const Edit* own = edit_of(id);
                const bool is_moved_too = own != nullptr && own->action == Action::move && is_followed(edit);
                if (is_left_in_place(id) || is_moved_too) {
                    loads.push_back({id, edit.id});
                }
                if (is_moved_too) {
                    following.insert(id);
                }
            }
        }
        // The load of a piece that follows is found again when that piece is carried.
        std::erase_if(loads, [&](const Load& load) { return following.contains(load.carrier); });
        for (const Load& load : loads) {
            const Edit& carrier = *edit_of(load.carrier);
            const bool may_stay = plan_.is_reversal || (carrier.arriving() != nullptr && !is_followed(carrier));
            (may_stay ? staying_ : due_).push_back(load);
        }
        following_ = std::move(following);
    }

    [[nodiscard]] bool is_followed(const Edit& edit) const {
        return !plan_.is_reversal && (reflector_ || upright_motion_of(edit, world_.lattice()));
    }

    [[nodiscard]] const Edit* edit_of(ObjectId id) const {
        if (const auto added = added_.find(id); added != added_.end()) {
            return &added->second;
        }
        const auto found = std::ranges::lower_bound(plan_.edits, id, {}, &Edit::id);
        return found != plan_.edits.end() && found->id == id ? &*found : nullptr;
    }

    [[nodiscard]] bool is_left_in_place(ObjectId id) const {
        const Edit* own = edit_of(id);
        return own == nullptr || own->action == Action::alter;
    }

    void carry(const Load& load) {
        const Piece piece = existing(world_.piece(load.id));
        if (plan_.is_reversal && world_.area_marked_by(load.id)) {
            // No hook runs in a reversal, so its claim would stay behind.
            refusal_ = Refusal(Reason::blocked, "A piece that claims land stands on it");
            return;
        }
        const Edit* own = is_left_in_place(load.id) ? edit_of(load.id) : nullptr;
        Result<Piece> after =
            carried_with(*edit_of(load.carrier), own != nullptr ? std::get<Piece>(*own->arriving()) : piece);
        if (!after) {
            refusal_ = after.refusal();
            return;
        }
        const Action action = after->storage ? Action::store : Action::move;
        added_.insert_or_assign(load.id, Edit{action, load.id, piece, std::move(*after), PlayerId::none, true});
        following_.erase(load.id);
        for (const ObjectId id : finder_.load_of(load.id)) {
            if (is_left_in_place(id) || following_.contains(id)) {
                due_.push_back({id, load.id});
            }
        }
    }

    [[nodiscard]] Result<Piece> carried_with(const Edit& carrier, Piece piece) {
        const std::optional<Motion> motion = upright_motion_of(carrier, world_.lattice());
        if (!motion && !reflector_) {
            const PlayerId placer = piece.placed_by;
            return put_in_storage(game_, world_, placer, std::move(piece));
        }
        const Result<Object> after = reflector_ ? reflector_->image_of(std::move(piece))
                                                : moved(std::move(piece), existing(motion), world_.lattice());
        return after ? ground_within_bounds(world_, std::get<Piece>(*after)) : after.refusal();
    }

    void merge_into_plan() {
        if (added_.empty()) {
            return;
        }
        std::erase_if(plan_.edits, [&](const Edit& edit) { return added_.contains(edit.id); });
        const auto earlier = std::ssize(plan_.edits);
        for (auto& entry : std::exchange(added_, {})) {
            plan_.edits.push_back(std::move(entry.second));
        }
        std::ranges::inplace_merge(plan_.edits, plan_.edits.begin() + earlier, {}, &Edit::id);
    }

    /// Makes due those that would stay and now rest on nothing. False if there are none.
    bool take_those_left_unheld() {
        if (staying_.empty()) {
            return false;
        }
        meter_.spend(plan_.edits.size());
        const BodyIndex index(world_, plan_.edits, meter_);
        const auto is_held = [&](const Load& load) {
            const Body body = resting_body_of(load.id, existing(world_.piece(load.id)), world_.grid());
            return !objects_under(index, body).empty() || rests_on_land(world_, body);
        };
        for (const Load& load : std::exchange(staying_, {})) {
            (is_held(load) ? staying_ : due_).push_back(load);
        }
        return !due_.empty();
    }

    const Game& game_;
    const World& world_;
    Plan& plan_;
    WorkMeter& meter_;
    LoadFinder finder_;
    std::optional<Reflector> reflector_;
    std::set<ObjectId> following_;  ///< Pieces whose own edits in the plan are yet to be replaced.
    std::deque<Load> due_;          ///< Each one's carrier has its final edit.
    std::deque<Load> staying_;
    std::map<ObjectId, Edit> added_;
    std::optional<Refusal> refusal_;
};

}  // namespace

std::optional<Refusal> add_carried_edits(const Game& game, const World& world, const std::optional<MirrorPlane>& plane,
                                         Plan& plan, WorkMeter& meter) {
    if (!has_free_pieces(world) || std::ranges::none_of(plan.edits, may_shed_load)) {
        return std::nullopt;
    }
    return Carrying(game, world, plane, plan, meter).run();
}

Result<std::vector<ObjectId>> targets_with_carried(const World& world, std::vector<ObjectId> ids) {
    Result<std::vector<ObjectId>> targets = checked_targets(world, std::move(ids));
    if (!targets || !has_free_pieces(world)) {
        return targets;
    }
    WorkMeter meter(steps_allowed_for(0, 0) + steps_allowed_for_free_piece * targets->size());
    std::vector<ObjectId> all = add_loads(world, std::move(*targets), meter);
    const std::optional<Refusal> refusal = meter.is_exhausted() ? too_much_to_carry() : check_count(all.size());
    return refusal ? Result<std::vector<ObjectId>>(*refusal) : std::move(all);
}

std::vector<ObjectId> with_carried(const World& world, std::vector<ObjectId> ids) {
    WorkMeter meter(steps_allowed_for(0, 0) + steps_allowed_for_free_piece * ids.size());
    return add_loads(world, std::move(ids), meter);
}

}  // namespace trowel
