#pragma once

#include "formats/script/restoration.hpp"
#include "net/protocol/blueprint_summary.hpp"

#include <trowel/net/replica.hpp>
#include <trowel/net/room.hpp>

namespace trowel::script {

struct Operation;

/// What a script's lines are carried out on: a room, a replica, or the world as a hook sees it.
class Venue {
public:
    virtual ~Venue() = default;

    [[nodiscard]] virtual const World& world() const = 0;
    [[nodiscard]] virtual const Game& game() const = 0;
    [[nodiscard]] virtual Answer edit(const Actor& actor, Command command) = 0;
    /// What `edit` would refuse it with, changing nothing.
    [[nodiscard]] virtual std::optional<Refusal> check(const Actor& actor, const Command& command) const = 0;
    virtual void set_character(PlayerId /*player*/, const std::optional<Vec3>& /*feet*/) {}
    /// Of one that the world has.
    [[nodiscard]] virtual BlueprintSummary blueprint_summary(const std::string& name) const {
        return summary_of(world().blueprints().at(name), game());
    }
    /// Sends for the objects of one that has none.
    virtual void fetch_blueprint(const std::string& /*name*/) {}
    /// Besides those that every venue has.
    [[nodiscard]] virtual std::span<const Operation> own_operations() const;

    /// What a player, or with `none` the game, last copied.
    [[nodiscard]] Build& clipboard_of(PlayerId player) { return clipboards_[player]; }
    [[nodiscard]] Restoration& restoration() { return restoration_; }

private:
    std::map<PlayerId, Build> clipboards_;
    Restoration restoration_;
};

/// A room whose store, if it has one, saves before it returns. So every edit is answered at once.
class RoomVenue : public Venue {
public:
    RoomVenue(World world, RoomOptions options) : room_(std::move(world), std::move(options)) {}

    [[nodiscard]] Room& room() { return room_; }
    [[nodiscard]] const World& world() const override { return room_.world(); }
    [[nodiscard]] const Game& game() const override { return room_.rules().game; }

    [[nodiscard]] Answer edit(const Actor& actor, Command command) override {
        // The room keeps the reply if one of the game's callbacks throws before it is due.
        const auto answer = std::make_shared<Answer>();
        room_.submit(actor, std::move(command), [answer](const Answer& given) { *answer = given; });
        return std::move(*answer);
    }

    [[nodiscard]] std::optional<Refusal> check(const Actor& actor, const Command& command) const override {
        return room_.check(actor, command);
    }

    void set_character(PlayerId player, const std::optional<Vec3>& feet) override { room_.set_character(player, feet); }

private:
    Room room_;
};

/// A replica, whose answers are its own predictions. The room's follow through its host.
class ReplicaVenue final : public Venue {
public:
    explicit ReplicaVenue(Replica& replica) : replica_(replica) {}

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

    void fetch_blueprint(const std::string& name) override { replica_.fetch_blueprint(name); }

private:
    [[nodiscard]] bool is_own(const Actor& actor) const {
        return !actor.is_game() && actor.player() == replica_.player();
    }

    [[nodiscard]] static Refusal not_own() {
        return Refusal(Reason::not_allowed, "A page asks only as its own player");
    }

    Replica& replica_;
};

}  // namespace trowel::script
