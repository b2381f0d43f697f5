#include "script/target.hpp"

#include <trowel/net/room.hpp>
#include <trowel/rules/hooks.hpp>

namespace trowel::script {
namespace {

class RoomTarget final : public Target {
public:
    explicit RoomTarget(Room& room) : room_(room) {}

    [[nodiscard]] const World& world() const override { return room_.world(); }
    [[nodiscard]] const Game& game() const override { return room_.rules().game; }

    [[nodiscard]] Answer edit(const Actor& actor, Command command) override {
        // The room keeps the reply if one of the game's callbacks throws before it is due.
        const auto answer = std::make_shared<std::optional<Answer>>();
        room_.submit(actor, std::move(command), [answer](const Answer& given) { *answer = given; });
        if (std::optional<Answer>& given = *answer; given) {
            return std::move(*given);
        }
        throw std::logic_error("The room has queued the edit, but an interpreter needs its answer at once");
    }

    [[nodiscard]] std::optional<Refusal> check(const Actor& actor, const Command& command) const override {
        return room_.check(actor, command);
    }

    void set_character(PlayerId player, const std::optional<Vec3>& feet) override { room_.set_character(player, feet); }

private:
    Room& room_;
};

class ReplicaTarget final : public Target {
public:
    explicit ReplicaTarget(Replica& replica) : replica_(replica) {}

    [[nodiscard]] const World& world() const override { return replica_.world(); }
    [[nodiscard]] const Game& game() const override { return replica_.rules().game; }

    [[nodiscard]] Answer edit(const Actor& actor, Command command) override {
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

class HookTarget final : public Target {
public:
    HookTarget(const Context& context, Transaction* transaction) : context_(context), transaction_(transaction) {}

    [[nodiscard]] const World& world() const override { return context_.world; }
    [[nodiscard]] const Game& game() const override { return context_.rules.game; }

    [[nodiscard]] Answer edit(const Actor& /*actor*/, Command command) override {
        const auto* setting = std::get_if<SetTrait>(&command);
        const auto* adding = std::get_if<AddToTrait>(&command);
        if (transaction_ == nullptr || (setting == nullptr && adding == nullptr)) {
            return {Refusal(Reason::not_allowed, "Only the two paying hooks write, and only traits")};
        }
        const bool is_written = setting != nullptr ? transaction_->set_trait(setting->key, setting->value)
                                                   : transaction_->add_to_trait(adding->key, adding->amount);
        return is_written ? Answer()
                          : Answer{Refusal(Reason::invalid, "The trait has no holder, or cannot take that value")};
    }

    [[nodiscard]] std::optional<Refusal> check(const Actor& /*actor*/, const Command& /*command*/) const override {
        return Refusal(Reason::not_allowed, "A hook cannot have a command judged");
    }

private:
    const Context& context_;
    Transaction* transaction_;
};

}  // namespace

std::unique_ptr<Target> target_of(Room& room) {
    return std::make_unique<RoomTarget>(room);
}

std::unique_ptr<Target> target_of(Replica& replica) {
    return std::make_unique<ReplicaTarget>(replica);
}

std::unique_ptr<Target> target_of(const Context& context, Transaction* transaction) {
    return std::make_unique<HookTarget>(context, transaction);
}

}  // namespace trowel::script
