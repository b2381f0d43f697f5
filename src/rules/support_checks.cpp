#include "rules/support_checks.hpp"

#include "rules/carrying.hpp"
#include "rules/overlap_rule.hpp"
#include "rules/request.hpp"
#include "world/id_lists.hpp"
#include "world/internals.hpp"
#include "world/support_solver.hpp"

#include <trowel/rules/structure.hpp>

#include <list>
#include <set>

namespace trowel {
namespace {

/// Support in the world as a plan would leave it.
class PlannedSupport {
public:
    PlannedSupport(const World& world, const Plan& plan) : world_(world), solver_(world) {
        const PieceTable& pieces = WorldInternals::pieces(world);
        for (const Edit& edit : plan.edits) {
            const bool is_put_down = takes_new_space(edit);
            const std::optional<std::uint32_t> row =
                is_put_down || edit.arriving() == nullptr ? pieces.row_of(edit.id) : std::nullopt;
            if (row && pieces.support_shape_at(*row) != nullptr) {
                solver_.leave_out(*row);
            }
            if (const auto* piece = is_put_down ? std::get_if<Piece>(edit.arriving()) : nullptr) {
                add(edit.id, *piece);
            }
        }
    }

    [[nodiscard]] bool puts_down_any() const { return !own_.empty(); }
    void solve() { solver_.solve(); }
    [[nodiscard]] std::uint64_t work() const { return solver_.work(); }

    [[nodiscard]] std::optional<BoundedValue> weakest() const {
        std::optional<BoundedValue> least;
        for (const auto& [id, node, strength] : own_) {
            const BoundedValue bounded{solver_.value_of(node), strength};
            least = least && least->share() <= bounded.share() ? *least : bounded;
        }
        return least;
    }

    [[nodiscard]] std::vector<ObjectId> unsupported() const {
        std::vector<ObjectId> ids;
        for (const PutDown& piece : own_) {
            if (solver_.value_of(piece.node) == 0) {
                ids.push_back(piece.id);
            }
        }
        return ids;
    }

    [[nodiscard]] std::vector<ObjectId> collapsing() const {
        std::vector<ObjectId> ids;
        for (const auto& [row, before] : solver_.journal()) {
            if (before > 0 && solver_.value_of(row) == 0) {
                ids.push_back(WorldInternals::pieces(world_).id_at(row));
            }
        }
        sort_and_drop_repeats(ids);
        return ids;
    }

private:
    struct PutDown {
        ObjectId id;
        SupportSolver::Node node;
        int strength;
    };

    struct KnownShape {
        const Piece* sample;
        std::optional<SupportShape> shape;
    };

    void add(ObjectId id, const Piece& piece) {
        auto known = std::ranges::find_if(shapes_, [&](const KnownShape& each) {
            return each.sample->name == piece.name && each.sample->form == piece.form;
        });
        if (known == shapes_.end()) {
            known = shapes_.insert(known, {&piece, SupportShape::of(piece, world_.grid())});
        }
        if (const std::optional<SupportShape>& shape = known->shape) {
            own_.push_back(
                {id, solver_.plan_arrival(id, {*shape, pose_of(piece, world_.lattice())}), shape->support.strength});
        }
    }

    const World& world_;
    SupportSolver solver_;
    std::list<KnownShape> shapes_;
    std::vector<PutDown> own_;
};

/// Of the pieces whose health these writes bring to zero.
std::vector<Edit> destructions_by(const World& world, const Writes& writes) {
    std::vector<Edit> edits;
    for (const auto& [key, trait] : writes.traits) {
        const ObjectId id{key.holder.id};
        const bool is_health = key.holder.kind == Holder::Kind::object && key.name == health_trait;
        const auto* number = trait && is_health ? std::get_if<std::int64_t>(&trait->value) : nullptr;
        if (number != nullptr && *number <= wear_of(world, key) && health_of(world, id)) {
            edits.push_back({Action::destroy, id, world.object(id)});
        }
    }
    return edits;
}

}  // namespace

std::optional<Refusal> check_support(const World& world, const Plan& plan, WorkMeter& meter) {
    if (WorldInternals::support(world) == nullptr || std::ranges::none_of(plan.edits, takes_new_space)) {
        return std::nullopt;
    }
    PlannedSupport planned(world, plan);
    if (!planned.puts_down_any()) {
        return std::nullopt;
    }
    planned.solve();
    meter.add_unlimited(planned.work());
    if (planned.weakest().value_or(BoundedValue()).value > 0) {
        return std::nullopt;
    }
    return Refusal(Reason::unsupported, "Nothing strong enough holds that up");
}

SupportFaults find_support_faults(const World& world, const Plan& plan) {
    if (WorldInternals::support(world) == nullptr) {
        return {};
    }
    PlannedSupport planned(world, plan);
    planned.solve();
    const PieceTable& pieces = WorldInternals::pieces(world);
    SupportSolver present(world);
    std::set<ObjectId> needed;
    for (const ObjectId id : planned.collapsing()) {
        for (auto row = pieces.row_of(id); row && needed.insert(pieces.id_at(*row)).second;) {
            row = present.giver_of(*row);
        }
    }
    return {planned.unsupported(), {needed.begin(), needed.end()}};
}

SupportPreview preview_support(const Rules& rules, const World& world, const Actor& actor, const Command& command) {
    if (WorldInternals::support(world) == nullptr) {
        return {};
    }
    WorkMeter meter;
    Result<Plan> plan = plan_with_carried({rules, world, actor, world.next_id()}, command, meter);
    if (!plan) {
        return {};
    }
    if (plan->edits.empty()) {
        plan->edits = destructions_by(world, plan->other_writes);
        std::ignore = add_carried_edits(rules.game, world, std::nullopt, *plan, meter);
    }
    PlannedSupport planned(world, *plan);
    planned.solve();
    return {planned.weakest(), planned.collapsing()};
}

}  // namespace trowel
