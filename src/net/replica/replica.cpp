#include "net/protocol/blueprint_summary.hpp"
#include "net/replica/replica_impl.hpp"
#include "rules/plan.hpp"
#include "rules/targets.hpp"

namespace trowel {

Replica::Replica(ReplicaHost& host, PageId page, std::shared_ptr<const Hooks> hooks)
    : impl_(std::make_unique<Impl>(host, page)) {
    impl_->prediction.rules.hooks = std::move(hooks);
}

Replica::~Replica() = default;

void Replica::connect() {
    impl_->connect();
}

void Replica::receive(ByteView message) {
    impl_->receive(message);
}

void Replica::disconnect() {
    impl_->disconnect();
}

bool Replica::holds_all_of(GroupId group) const {
    const auto split = impl_->stats.split_groups.find(group);
    return split == impl_->stats.split_groups.end() || world().members_of(group).size() >= split->second;
}

void Replica::attend(Attention attention) {
    impl_->attend(std::move(attention));
}

bool Replica::is_live() const {
    return impl_->phase == Impl::Phase::live;
}

bool Replica::is_loaded() const {
    return impl_->stats.is_loaded;
}

const std::string& Replica::disconnect_reason() const {
    return impl_->disconnect_reason;
}

UndoDepth Replica::undo_depth() const {
    return impl_->stats.depth;
}

std::size_t Replica::unanswered() const {
    return impl_->prediction.pending().size();
}

ObjectCounts Replica::object_counts() const {
    const ObjectCounts& elsewhere = impl_->stats.elsewhere;
    return {elsewhere.parts + static_cast<std::uint32_t>(world().part_count()),
            elsewhere.pieces + static_cast<std::uint32_t>(world().piece_count())};
}

Vec3 Replica::home() const {
    return impl_->home;
}

const Roster& Replica::roster() const {
    return impl_->presence_sync.roster();
}

std::optional<BlueprintSummary> Replica::blueprint_summary(const std::string& name) const {
    const auto found = world().blueprints().find(name);
    if (found == world().blueprints().end()) {
        return std::nullopt;
    }
    if (!found->second.build.empty()) {
        return summary_of(found->second, rules().game);
    }
    const auto sent = impl_->blueprint_summaries.find(name);
    return sent != impl_->blueprint_summaries.end() ? sent->second : BlueprintSummary{found->second.author};
}

void Replica::fetch_blueprint(const std::string& name) {
    impl_->fetch_blueprint(name);
}

bool Replica::walk(const MoveInput& input, double seconds) {
    return impl_->walk(input, seconds);
}

void Replica::appear(const std::optional<Vec3>& feet) {
    if (!rules().game.has_reach()) {
        impl_->appear(feet);
    }
}

void Replica::respawn() {
    impl_->appear(rules().game.spawn);
}

std::optional<Vec3> Replica::drawn_feet() const {
    return impl_->character_prediction.drawn_feet();
}

const std::vector<Triangle>& Replica::sketch() const {
    return impl_->sketch;
}

void Replica::add_scenery(std::shared_ptr<const Obstacles> scenery) {
    impl_->prediction.world.add_scenery(std::move(scenery));
}

void Replica::recompute_support() {
    impl_->prediction.world.recompute_support();
}

void Replica::set_character(PlayerId player, const std::optional<Vec3>& feet) {
    impl_->prediction.world.set_character(player, feet);
}

const Rules& Replica::rules() const {
    return impl_->prediction.rules;
}

PlayerId Replica::player() const {
    return impl_->prediction.player;
}

Sequence Replica::last_sequence() const {
    return impl_->last_sequence;
}

IdRange Replica::last_created() const {
    return impl_->last_created;
}

const World& Replica::world() const {
    return impl_->prediction.world;
}

std::optional<Refusal> Replica::check(const Command& command) const {
    if (auto refusal = impl_->check_ready()) {
        return refusal;
    }
    const Result<Plan> plan = impl_->prediction.plan(command, last_sequence() + 1);
    return plan ? std::nullopt : std::optional(plan.refusal());
}

std::optional<Refusal> Replica::submit(Command command) {
    if (auto refusal = impl_->check_ready()) {
        return refusal;
    }
    if (const auto* procedure = std::get_if<Procedure>(&command)) {
        Result<CommandBatch> made = impl_->prediction.record(*procedure, last_sequence() + 1);
        if (!made || made->commands.empty()) {
            return made ? std::nullopt : std::optional(made.refusal());
        }
        command = std::move(*made);
    }
    const Result<Plan> plan = impl_->prediction.plan(command, last_sequence() + 1);
    if (!plan) {
        return plan.refusal();
    }
    // With each named once, a legal command always fits a message.
    drop_repeated_targets(command);
    impl_->request({.command = std::move(command)}, *plan);
    return std::nullopt;
}

}  // namespace trowel
