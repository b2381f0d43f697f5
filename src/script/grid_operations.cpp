
#include "rules/targets.hpp"
#include "script/reading.hpp"
#include "world/trait_writes.hpp"

#include <trowel/rules/visibility.hpp>
#include <trowel/world/names.hpp>

// The operations on pieces, areas and traits.
namespace trowel::script {
namespace {

Reply write_trait(const Call& call, const Command& command, const std::optional<TraitValue>& result) {
    const Reply reply = edit(call, command);
    return reply ? Json{{"value", to_json(result)}} : reply;
}

bool is_written(const World& world, const TraitKey& key) {
    return std::ranges::any_of(world.written_traits(key.holder), [&](const auto& trait) { return trait.id == key; });
}

/// A player may ask for any trait whose audience the game has not declared, except a team's.
bool is_hidden(const Call& call, const TraitKey& key) {
    const auto& declared = call.target.game().traits;
    const bool has_audience =
        key.holder.kind == Holder::Kind::team || (declared.contains(key.name) && declared.at(key.name).seen_by);
    return !call.actor.is_game() && has_audience &&
           !may_see(call.target.rules(), call.target.world(), call.actor.player(), key);
}

Reply place(const Call& call) {
    auto name = call.fields.required<std::string>("piece");
    const Placement placement = read_placement(call.fields);
    return edit(call,
                PlacePieces{std::move(name), {placement}, call.fields.optional<std::string>("variant").value_or("")});
}

Reply move_piece(const Call& call) {
    const auto command = read_command<MovePiece>(call.fields);
    call.fields.require_any({"cell", "position", "rotation"});
    if ((command.position || command.rotation) && call.fields.has("cell")) {
        call.fields.reject("Give a cell and turns, or a position and a rotation");
    }
    return edit(call, command);
}

Reply set_area(const Call& call) {
    if (!call.fields.has("id")) {
        static_cast<void>(call.fields.optional<ObjectId>("id"));
        return edit(call, SetArea{.area = read_area(call.fields)});
    }
    call.fields.require_any({"id", "position"});
    const Field field("id",
                      "The area to change. Without it, a new area needs its position, access, and radius or size.");
    const ObjectId id = call.fields.optional<ObjectId>(field).value_or(ObjectId::none);
    const auto& areas = call.target.world().areas();
    if (!areas.contains(id)) {
        call.fields.reject(no_such_area(id).detail);
    }
    const Reply reply =
        edit(call, SetArea{id, read_area_changes(call.fields, areas.contains(id) ? areas.at(id) : Area())});
    return reply ? Json{{"id", id}} : reply;
}

Reply set_trait(const Call& call) {
    const SetTrait command{read_trait_key(call.fields), call.fields.required<TraitValue>("value")};
    if (call.target.restoration.is_open && is_written(call.target.world(), command.key)) {
        return pass_over(call);
    }
    return write_trait(call, command, command.value);
}

Reply remove_trait(const Call& call) {
    return edit(call, SetTrait{read_trait_key(call.fields), std::nullopt});
}

Reply add_trait(const Call& call) {
    const AddToTrait command{read_trait_key(call.fields), call.fields.required<std::int64_t>("value")};
    return write_trait(call, command, trait_plus(call.target.world(), command.key, command.amount));
}

Reply get_trait(const Call& call) {
    const TraitKey key = read_trait_key(call.fields);
    call.fields.finish();
    if (!exists(call.target.world(), key.holder)) {
        return no_such_object(ObjectId{key.holder.id});
    }
    return Json{{"value", is_hidden(call, key) ? nullptr : to_json(call.target.world().trait(key))}};
}

Reply traits(const Call& call) {
    const Holder holder = read_holder(call.fields);
    call.fields.finish();
    const Target& target = call.target;
    if (!exists(target.world(), holder)) {
        return no_such_object(ObjectId{holder.id});
    }
    return Json{{"traits", to_json(call.actor.is_game()
                                       ? target.world().traits_of(holder)
                                       : visible_traits(target.rules(), target.world(), call.actor.player(), holder))}};
}

}  // namespace

std::span<const Operation> grid_operations() {
    using enum Operation::Kind;
    static constexpr auto table = std::to_array<Operation>({
        {"place", place, player_edit, "Places a piece of the palette.", "id: id", ScriptPermission::records},
        {"move", move_piece, player_edit, "Moves a piece, or takes it out of storage.", "collapsed?: ids"},
        {"store", plain<StorePieces>, player_edit, "Puts pieces into storage.", "collapsed?: ids"},
        {"grant", plain<GrantPiece>, game_edit, "Puts a new piece straight into storage, for free.", "id: id"},
        {"set_area", set_area, player_edit, "Makes an area, or changes one.", "id: id", ScriptPermission::records},
        {"set_guest", plain<SetGuest>, player_edit, "Lets a player build in an area, or no longer."},
        {"remove_area", plain<RemoveArea>, player_edit, "Removes an area."},
        {"set_trait", set_trait, game_edit, "Writes a trait.", "value: trait", ScriptPermission::records},
        {"add_trait", add_trait, game_edit, "Adds to a trait that is a number.", "value: integer"},
        {"remove_trait", remove_trait, game_edit, "Takes a trait back to its default, if it has one."},
        {"get_trait", get_trait, read_only, "Reads a trait.", "value: trait?"},
        {"traits", traits, read_only, "Reads all the traits of one holder.", "traits: traits"},
    });
    return table;
}

}  // namespace trowel::script
