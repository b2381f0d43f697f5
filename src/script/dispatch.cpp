#include "base/text.hpp"
#include "rules/targets.hpp"
#include "script/operation.hpp"
#include "world/internals.hpp"

#include <trowel/rules/structure.hpp>

#include <algorithm>
#include <array>

namespace trowel::script {
namespace {

const Operation& read_operation(Fields& fields, bool knows_host_operations) {
    const auto name = fields.required<std::string>("op");
    for (const auto known :
         {common_operations(), knows_host_operations ? host_operations() : std::span<const Operation>()}) {
        if (const auto found = std::ranges::find(known, name, &Operation::name); found != known.end()) {
            return *found;
        }
    }
    throw Unreadable("the op \"" + std::string(first_characters(name, max_detail_characters)) + "\" is unknown");
}

Actor read_actor(Fields& fields, const Actor& usual) {
    const auto asker = fields.optional<std::string>("as");
    const auto credited = fields.optional<std::string>("for");
    if (asker && credited) {
        fields.reject("Give as or for, not both");
    }
    if (asker) {
        return Actor::as(fields.player_named(*asker));
    }
    return credited ? Actor::game_for(fields.player_named(*credited)) : usual;
}

std::optional<Refusal> check_allowed(const Operation& operation, const Fields& fields, const Restoration& restoration,
                                     ScriptPermission permission) {
    if (operation.needs > permission) {
        const char* taker = operation.needs == ScriptPermission::exports ? "trowel run" : "the command line";
        return Refusal(Reason::not_allowed,
                       std::string("Only ") + taker + " takes the op " + std::string(operation.name));
    }
    const bool names_objects = operation.kind != Operation::Kind::restore && (fields.has("id") || fields.has("ids"));
    if (names_objects && restoration.is_open && restoration.replaced_ids > 0) {
        return Refusal(Reason::invalid, "The script's ids were replaced, so this would mean other objects");
    }
    return std::nullopt;
}

/// A line that is run as a player may have come straight from them. Some of the game's operations change things
/// without a command, so the rules would not get to refuse them.
std::optional<Refusal> check_player_may(const Operation& operation, const Fields& fields) {
    if (fields.has("as") || fields.has("for")) {
        return Refusal(Reason::not_allowed, "A player's line cannot say who asks");
    }
    if (operation.kind != Operation::Kind::read_only && operation.kind != Operation::Kind::player_edit &&
        operation.kind != Operation::Kind::history) {
        return Refusal(Reason::not_allowed, "Only the game takes the op " + std::string(operation.name));
    }
    return std::nullopt;
}

}  // namespace

std::span<const Operation> common_operations() {
    static const std::vector<Operation> all = [] {
        std::vector<Operation> joined;
        for (const auto table :
             {edit_operations(), group_operations(), aligning_operations(), grid_operations(), copy_operations(),
              player_operations(), motion_operations(), query_operations(), rule_operations(), structure_operations(),
              history_operations(), restore_operations()}) {
            joined.insert(joined.end(), table.begin(), table.end());
        }
        return joined;
    }();
    return all;
}

Reply perform(Target& target, std::string_view line, const LineOptions& options) {
    try {
        Fields fields(line, &target.world());
        return perform(target, fields, options);
    } catch (const BadValue& fault) {
        return Refusal(Reason::invalid, fault.what());
    }
}

Reply perform(Target& target, Fields& fields, const LineOptions& options) {
    try {
        // With the least permission the host's operations are all refused, which says more than that they are unknown.
        const Operation& operation =
            read_operation(fields, target.host != nullptr || options.permission == ScriptPermission::records);
        if (const auto refusal = check_allowed(operation, fields, target.restoration, options.permission)) {
            return *refusal;
        }
        if (const auto refusal = options.actor.is_game() ? std::nullopt : check_player_may(operation, fields)) {
            return *refusal;
        }
        if (target.is_within_command() && operation.kind >= Operation::Kind::simulation) {
            return Refusal(Reason::not_allowed, "A batch or a rule cannot have the op " + std::string(operation.name));
        }
        const Actor actor = read_actor(fields, options.actor);
        const bool dry = fields.optional<bool>("dry").value_or(false) || options.dry;
        Json effects = Json::object();
        Reply reply = operation.perform({target, fields, actor, dry, &effects, operation.name});
        if (reply && !effects.empty()) {
            reply->update(effects);
        }
        return reply;
    } catch (const BadValue& fault) {
        return Refusal(Reason::invalid, fault.what());
    }
}

Json answer_of(Reply reply) {
    if (!reply) {
        return {{"ok", false}, {"refusal", name_of(reply.refusal().reason)}, {"detail", reply.refusal().detail}};
    }
    Json answer = Json::object();
    answer["ok"] = true;
    for (const auto& field : reply->items()) {
        answer[field.key()] = std::move(field.value());
    }
    return answer;
}

Answer submit(const Call& call, const Command& command) {
    call.fields.finish();
    Answer answer =
        call.dry ? Answer{call.target.check(call.actor, command)} : call.target.edit(call.actor, command, call.op);
    if (call.dry && !answer.refusal) {
        answer.collapsed = preview_support(call.target.rules(), call.target.world(), call.actor, command).collapsing;
    }
    if (call.effects != nullptr) {
        // The edits that are made to take pieces away say so even when nothing else came down.
        const bool removes = is_one_of<Damage>(command) ||
                             (is_one_of<Demolish, StorePieces>(command) && !call.target.is_within_command());
        if (!answer.collapsed.empty() || (removes && WorldInternals::support(call.target.world()) != nullptr)) {
            (*call.effects)["collapsed"] = answer.collapsed;
        }
        if (!answer.destroyed.empty() || (is_one_of<Damage>(command) && !call.dry)) {
            (*call.effects)["destroyed"] = answer.destroyed;
        }
    }
    return answer;
}

Reply edit(const Call& call, const Command& command) {
    const Answer answer = submit(call, command);
    if (answer.refusal) {
        return *answer.refusal;
    }
    return answer.created.count > 0 ? Json{{"id", answer.created.first}} : Json::object();
}

}  // namespace trowel::script
