#include "script/target.hpp"

#include "net/room/room_internals.hpp"
#include "rules/sites.hpp"

#include <trowel/net/room.hpp>
#include <trowel/rules/hooks.hpp>

namespace trowel::script {
namespace {

class RoomTarget final : public Target {
public:
    explicit RoomTarget(Room& room) : room_(room) {}

    [[nodiscard]] const World& world() const override { return room_.world(); }
    [[nodiscard]] const Rules& rules() const override { return room_.rules(); }

    [[nodiscard]] Answer edit(const Actor& actor, Command command, std::string_view op) override {
        // The room keeps the reply if one of the game's callbacks throws before it is due.
        const auto answer = std::make_shared<std::optional<Answer>>();
        RoomInternals::submit(room_, actor, std::move(command), op, [answer](const Answer& given) { *answer = given; });
        if (std::optional<Answer>& given = *answer; given) {
            return std::move(*given);
        }
        throw std::logic_error("The room has queued the edit, but an interpreter needs its answer at once");
    }

    [[nodiscard]] std::optional<Refusal> check(const Actor& actor, const Command& command) const override {
        return room_.check(actor, command);
    }

    [[nodiscard]] Room* room() override { return &room_; }
    void set_clock(std::uint64_t ticks) override { room_.set_clock(ticks); }
    void set_character(PlayerId player, const std::optional<Vec3>& feet) override { room_.set_character(player, feet); }

private:
    Room& room_;
};

class ReplicaTarget final : public Target {
public:
    explicit ReplicaTarget(Replica& replica) : replica_(replica) {}

    [[nodiscard]] const World& world() const override { return replica_.world(); }
    [[nodiscard]] const Rules& rules() const override { return replica_.rules(); }

    [[nodiscard]] Answer edit(const Actor& actor, Command command, std::string_view /*op*/) override {
        std::optional<Refusal> refusal = is_own(actor) ? replica_.submit(std::move(command)) : not_own();
        return refusal ? Answer{std::move(refusal)} : Answer{.created = replica_.last_created()};
    }

    [[nodiscard]] std::optional<Refusal> check(const Actor& actor, const Command& command) const override {
        return is_own(actor) ? replica_.check(command) : not_own();
    }

    [[nodiscard]] BlueprintSummary blueprint_summary(const std::string& name) const override {
        return replica_.blueprint_summary(name).value_or(BlueprintSummary());
    }

    [[nodiscard]] Actor in_place_of_game(const Actor& /*game*/) const override { return Actor::as(replica_.player()); }

    void fetch_blueprint(const std::string& name) override { replica_.fetch_blueprint(name); }

private:
    [[nodiscard]] bool is_own(const Actor& actor) const {
        return !actor.is_game() && actor.player() == replica_.player();
    }

    [[nodiscard]] static Refusal not_own() {
        return Refusal(Reason::not_allowed, "A client asks only as its own player");
    }

    Replica& replica_;
};

/// Within a hook, a verb, a timer or a batch.
class CommandTarget final : public Target {
public:
    CommandTarget(const Rules& rules, const World& world, const Context* context, Consequences* consequences)
        : rules_(rules), world_(world), context_(context), consequences_(consequences) {}

    [[nodiscard]] const World& world() const override { return world_; }
    [[nodiscard]] const Rules& rules() const override { return rules_; }
    [[nodiscard]] bool is_within_command() const override { return true; }
    [[nodiscard]] const Context* context() const override { return context_; }

    [[nodiscard]] Answer edit(const Actor& actor, Command command, std::string_view /*op*/) override {
        return consequences_ != nullptr ? consequences_->submit(actor, command)
                                        : Answer{Refusal(Reason::not_allowed, "A check cannot edit")};
    }

    [[nodiscard]] std::optional<Refusal> check(const Actor& actor, const Command& command) const override {
        return consequences_ != nullptr ? consequences_->check(actor, command)
                                        : Refusal(Reason::not_allowed, "A check cannot have a command judged");
    }

    void charge(std::uint64_t steps) override {
        consequences_ != nullptr ? consequences_->charge(steps) : void(meter_of(*context_).spend(steps));
    }

private:
    const Rules& rules_;
    const World& world_;
    const Context* context_;
    Consequences* consequences_;
};

}  // namespace

std::unique_ptr<Target> target_of(Room& room) {
    return std::make_unique<RoomTarget>(room);
}

std::unique_ptr<Target> target_of(Replica& replica) {
    return std::make_unique<ReplicaTarget>(replica);
}

std::unique_ptr<Target> target_of(const Context& context, Transaction* transaction) {
    Consequences* consequences = transaction != nullptr ? context.consequences : nullptr;
    return std::make_unique<CommandTarget>(context.rules, context.world, &context, consequences);
}

std::unique_ptr<Target> target_of(Consequences& consequences) {
    return std::make_unique<CommandTarget>(consequences.rules(), consequences.world(), nullptr, &consequences);
}

}  // namespace trowel::script
