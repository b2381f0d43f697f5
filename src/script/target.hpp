#pragma once

#include "net/protocol/blueprint_summary.hpp"
#include "script/fields.hpp"
#include "script/restoration.hpp"

#include <trowel/script/interpreter.hpp>

namespace trowel::script {

/// What a script's lines are run on: a room, a replica, or the world as a hook sees it.
class Target {
public:
    virtual ~Target() = default;

    [[nodiscard]] virtual const World& world() const = 0;
    [[nodiscard]] virtual const Rules& rules() const = 0;
    [[nodiscard]] const Game& game() const { return rules().game; }
    /// `op` is what a history is to call it. If it is empty, that goes by the command.
    [[nodiscard]] virtual Answer edit(const Actor& actor, Command command, std::string_view op) = 0;
    /// Null unless its lines run in a room, outside any command.
    [[nodiscard]] virtual Room* room() { return nullptr; }
    /// What `edit` would refuse the command with. It changes nothing.
    [[nodiscard]] virtual std::optional<Refusal> check(const Actor& actor, const Command& command) const = 0;
    /// Who asks a line that was given as the game's.
    [[nodiscard]] virtual Actor in_place_of_game(const Actor& game) const { return game; }
    /// Whether its lines run inside a command, so that they can do only what that command's refusal can take back.
    [[nodiscard]] virtual bool is_within_command() const { return false; }

    /// What the running hook was told; null outside the four hooks.
    [[nodiscard]] virtual const Context* context() const { return nullptr; }

    /// Counts a query's work against the command that it is within, if any.
    virtual void charge(std::uint64_t /*steps*/) {}
    virtual void set_clock(std::uint64_t /*ticks*/) {}
    virtual void set_character(PlayerId /*player*/, const std::optional<Vec3>& /*feet*/) {}
    /// The world has a blueprint of this name.
    [[nodiscard]] virtual BlueprintSummary blueprint_summary(const std::string& name) const {
        return summary_of(world().blueprints().at(name), game());
    }
    /// Requests the objects of a blueprint that has none yet.
    virtual void fetch_blueprint(const std::string& /*name*/) {}

    ScriptHost* host = nullptr;
    /// What each player last copied. The game's is under `PlayerId::none`.
    std::map<PlayerId, std::shared_ptr<const PlaceBuild>> clipboards;
    Restoration restoration;
    /// Where the running line's answer goes if it has to come later. An operation that uses it takes it.
    std::function<void(Result<Json>)> late_reply;
};

[[nodiscard]] std::unique_ptr<Target> target_of(Room& room);
[[nodiscard]] std::unique_ptr<Target> target_of(Replica& replica);
[[nodiscard]] std::unique_ptr<Target> target_of(const Context& context, Transaction* transaction);
[[nodiscard]] std::unique_ptr<Target> target_of(Consequences& consequences);

}  // namespace trowel::script
