#include "net/protocol/blueprint_summary.hpp"
#include "net/replica/workings.hpp"
#include "rules/plan.hpp"
#include "rules/targets.hpp"

namespace trowel {

Replica::Replica(ReplicaHost& host, PageId page, std::shared_ptr<const Hooks> hooks)
    : workings_(std::make_unique<Workings>(host, page)) {
    workings_->prediction.rules.hooks = std::move(hooks);
}

Replica::~Replica() = default;

void Replica::connect() {
    workings_->connect();
}

void Replica::receive(ByteView message) {
    workings_->receive(message);
}

void Replica::disconnect() {
    workings_->disconnect();
}

void Replica::attend(Attention attention) {
    workings_->attend(std::move(attention));
}

bool Replica::is_live() const {
    return workings_->phase == Workings::Phase::live;
}

bool Replica::is_loaded() const {
    return workings_->tally.is_loaded;
}

const std::string& Replica::farewell() const {
    return workings_->farewell;
}

UndoDepth Replica::undo_depth() const {
    return workings_->tally.depth;
}

std::size_t Replica::unanswered() const {
    return workings_->prediction.pending().size();
}

Census Replica::census() const {
    const Census& elsewhere = workings_->tally.elsewhere;
    return {elsewhere.parts + static_cast<std::uint32_t>(world().part_count()),
            elsewhere.pieces + static_cast<std::uint32_t>(world().piece_count())};
}

Vec3 Replica::home() const {
    return workings_->home;
}

const Company& Replica::company() const {
    return workings_->mingling.company();
}

std::optional<BlueprintSummary> Replica::blueprint_summary(const std::string& name) const {
    const auto found = world().blueprints().find(name);
    if (found == world().blueprints().end()) {
        return std::nullopt;
    }
    if (!found->second.build.empty()) {
        return summary_of(found->second, rules().game);
    }
    const auto sent = workings_->blueprint_summaries.find(name);
    return sent != workings_->blueprint_summaries.end() ? sent->second : BlueprintSummary{found->second.author};
}

void Replica::fetch_blueprint(const std::string& name) {
    workings_->fetch_blueprint(name);
}

bool Replica::walk(const Stride& stride, double seconds) {
    return workings_->walk(stride, seconds);
}

void Replica::appear(const std::optional<Vec3>& feet) {
    if (!rules().game.has_reach()) {
        workings_->appear(feet);
    }
}

void Replica::respawn() {
    workings_->appear(rules().game.spawn);
}

std::optional<Vec3> Replica::drawn_feet() const {
    return workings_->stroll.drawn_feet();
}

const std::vector<Triangle>& Replica::sketch() const {
    return workings_->sketch;
}

void Replica::add_scenery(std::shared_ptr<const Obstacles> scenery) {
    workings_->prediction.world.add_scenery(std::move(scenery));
}

void Replica::set_character(PlayerId player, const std::optional<Vec3>& feet) {
    workings_->prediction.world.set_character(player, feet);
}

const Rules& Replica::rules() const {
    return workings_->prediction.rules;
}

PlayerId Replica::player() const {
    return workings_->prediction.player;
}

Sequence Replica::last_sequence() const {
    return workings_->last_sequence;
}

IdRange Replica::last_created() const {
    return workings_->last_created;
}

const World& Replica::world() const {
    return workings_->prediction.world;
}

std::optional<Refusal> Replica::check(const Command& command) const {
    if (auto refusal = workings_->check_ready()) {
        return refusal;
    }
    const Result<Plan> plan = workings_->prediction.plan(command, last_sequence() + 1);
    return plan ? std::nullopt : std::optional(plan.refusal());
}

std::optional<Refusal> Replica::submit(Command command) {
    if (auto refusal = workings_->check_ready()) {
        return refusal;
    }
    const Result<Plan> plan = workings_->prediction.plan(command, last_sequence() + 1);
    if (!plan) {
        return plan.refusal();
    }
    // With each named once, a legal command always fits a message.
    drop_repeated_targets(command);
    workings_->request({.command = std::move(command)}, *plan);
    return std::nullopt;
}

}  // namespace trowel
