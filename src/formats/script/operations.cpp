#include "formats/script/operations.hpp"

#include "world/text.hpp"

#include <algorithm>
#include <array>

namespace trowel::script {
namespace {

constexpr auto all_operations = std::to_array<Operation>({
    {"join", operations::join, Liberty::records},
    {"place_part", operations::place_part, Liberty::records},
    {"trust", operations::trust, Liberty::records},
    {"set_role", operations::set_role},
    {"remove_player", operations::remove_player, Liberty::records},
    {"translate", operations::translate},
    {"turn", operations::turn},
    {"resize", operations::resize},
    {"scale", operations::scale},
    {"mirror", operations::mirror},
    {"set_properties", operations::set_properties},
    {"group", operations::group},
    {"ungroup", operations::ungroup},
    {"undo", operations::undo},
    {"redo", operations::redo},
    {"copy", operations::copy},
    {"paste", operations::paste},
    {"duplicate", operations::duplicate},
    {"repeat", operations::repeat},
    {"save_blueprint", operations::save_blueprint},
    {"remove_blueprint", operations::remove_blueprint},
    {"blueprints", operations::blueprints},
    {"paint", operations::set_properties},
    {"demolish", operations::demolish},
    {"begin", operations::begin, Liberty::records},
    {"end", operations::end, Liberty::records},
    {"restore_part", operations::restore_part, Liberty::records},
    {"restore_piece", operations::restore_piece, Liberty::records},
    {"restore_area", operations::restore_area, Liberty::records},
    {"blueprint_part", operations::blueprint_part, Liberty::records},
    {"blueprint_piece", operations::blueprint_piece, Liberty::records},
    {"restore_blueprint", operations::restore_blueprint, Liberty::records},
    {"place", operations::place, Liberty::records},
    {"move", operations::move},
    {"store", operations::store},
    {"grant", operations::grant},
    {"piece_at", operations::piece_at},
    {"set_area", operations::set_area, Liberty::records},
    {"remove_area", operations::remove_area},
    {"set_trait", operations::set_trait, Liberty::records},
    {"add_trait", operations::add_trait},
    {"get_trait", operations::get_trait},
    {"use", operations::use},
    {"walk", operations::walk},
    {"aim_piece", operations::aim_piece},
    {"aim_part", operations::aim_part},
    {"sweep", operations::sweep},
    {"drag", operations::drag},
    {"get", operations::get},
    {"solids", operations::solids},
    {"look", operations::look},
    {"find", operations::find},
    {"cast_ray", operations::cast_ray},
    {"pick", operations::pick},
    {"select", operations::select},
    {"properties", operations::properties},
    {"stats", operations::stats},
});

const Operation& read_operation(json::Fields& fields, const Venue& venue) {
    const auto name = fields.required<std::string>("op");
    for (const auto known : {std::span<const Operation>(all_operations), venue.own_operations()}) {
        if (const auto found = std::ranges::find(known, name, &Operation::name); found != known.end()) {
            return *found;
        }
    }
    throw json::Unreadable("the op \"" + std::string(first_characters(name, max_detail_characters)) + "\" is unknown");
}

Actor read_actor(json::Fields& fields, const Venue& venue, const Actor& usual) {
    const auto asker = fields.optional<std::string>("as");
    const auto credited = fields.optional<std::string>("for");
    if (asker && credited) {
        fields.reject("Give as or for, not both");
    }
    if (!asker && !credited) {
        return usual;
    }
    const std::string name = asker.value_or(credited.value_or(""));
    const PlayerId player = venue.world().player_named(name);
    if (player == PlayerId::none) {
        fields.reject("No such player has joined: " + name);
    }
    return asker ? Actor::as(player) : Actor::game_for(player);
}

std::optional<Refusal> check_allowed(const Operation& operation, const json::Fields& fields,
                                     const Restoration& restoration, Liberty liberty) {
    if (operation.needs > liberty) {
        const char* taker = operation.needs == Liberty::exports ? "trowel run" : "the command line";
        return Refusal(Reason::not_allowed,
                       std::string("Only ") + taker + " takes the op " + std::string(operation.name));
    }
    const bool names_objects = !operation.name.starts_with("restore_") && (fields.has("id") || fields.has("ids"));
    if (names_objects && restoration.is_open && restoration.replaced_ids > 0) {
        return Refusal(Reason::invalid, "The script's ids were replaced, so this would mean other objects");
    }
    return std::nullopt;
}

/// A line that is run as a player may have come straight from them.
std::optional<Refusal> check_player_may(const Operation& operation, const json::Fields& fields) {
    const std::string_view name = operation.name;
    if (fields.has("as") || fields.has("for")) {
        return Refusal(Reason::not_allowed, "A player's line cannot say who asks");
    }
    // These change something without a command, which the pipeline would have refused.
    if (name == "begin" || name == "end" || name == "walk" || name.starts_with("blueprint_") ||
        name.starts_with("restore_") || name == "join") {
        return Refusal(Reason::not_allowed, "Only the game takes the op " + std::string(name));
    }
    return std::nullopt;
}

Reply perform(Venue& venue, std::string_view line, Liberty liberty, const Asker& asker) {
    try {
        json::Fields fields(line);
        const Operation& operation = read_operation(fields, venue);
        if (const auto refusal = check_allowed(operation, fields, venue.restoration(), liberty)) {
            return *refusal;
        }
        if (const auto refusal = asker.actor.is_game() ? std::nullopt : check_player_may(operation, fields)) {
            return *refusal;
        }
        const Actor actor = read_actor(fields, venue, asker.actor);
        const bool dry = fields.optional<bool>("dry").value_or(false) || asker.dry;
        return operation.perform({venue, fields, actor, dry});
    } catch (const json::BadValue& fault) {
        return Refusal(Reason::invalid, fault.what());
    }
}

}  // namespace

std::span<const Operation> Venue::own_operations() const {
    return {};
}

Answer submit(const Call& call, const Command& command) {
    call.fields.finish();
    return call.dry ? Answer{call.venue.check(call.actor, command)} : call.venue.edit(call.actor, command);
}

Reply edit(const Call& call, const Command& command) {
    const Answer answer = submit(call, command);
    if (answer.refusal) {
        return *answer.refusal;
    }
    return answer.created.count > 0 ? json::Value{{"id", answer.created.first}} : json::Value::object();
}

json::Value answer_line(Venue& venue, std::string_view line, Liberty liberty, const Asker& asker) {
    const Reply reply = perform(venue, line, liberty, asker);
    if (!reply) {
        return {{"ok", false}, {"refusal", name_of(reply.refusal().reason)}, {"detail", reply.refusal().detail}};
    }
    json::Value answer{{"ok", true}};
    answer.update(*reply);
    return answer;
}

}  // namespace trowel::script
