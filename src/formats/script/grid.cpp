#include "formats/json/grid.hpp"

#include "formats/script/reading.hpp"
#include "rules/targets.hpp"
#include "world/trait_writes.hpp"

#include <trowel/world/names.hpp>

// The operations on pieces, areas and traits.
namespace trowel::script::operations {
namespace {

std::string read_variant(const Call& call) {
    return call.fields.optional<std::string>("variant").value_or("");
}

Reply write_trait(const Call& call, const Command& command, const std::optional<TraitValue>& result) {
    const Reply reply = edit(call, command);
    return reply ? json::Value{{"value", json::to_json(result)}} : reply;
}

bool is_written(const World& world, const TraitKey& key) {
    return std::ranges::any_of(world.written_traits(key.holder), [&](const auto& trait) { return trait.id == key; });
}

}  // namespace

Reply place(const Call& call) {
    auto name = call.fields.required<std::string>("piece");
    const Placement placement{call.fields.required<Cell>("cell"), call.fields.optional<int>("turns").value_or(0)};
    return edit(call, PlacePieces{std::move(name), {placement}, read_variant(call)});
}

Reply move(const Call& call) {
    return edit(call, MovePiece{call.fields.required<ObjectId>("id"), call.fields.required<Cell>("cell"),
                                call.fields.optional<int>("turns"), call.fields.optional<std::string>("variant"),
                                call.fields.optional<bool>("from_storage").value_or(false)});
}

Reply store(const Call& call) {
    return edit(call, StorePieces{read_id_or_ids(call.fields)});
}

Reply grant(const Call& call) {
    return edit(call, GrantPiece{call.fields.required<std::string>("piece"), read_variant(call)});
}

Reply piece_at(const Call& call) {
    const auto cell = call.fields.required<Cell>("cell");
    static_cast<void>(call.fields.required<std::string>("slot"));
    const SlotKind slot = call.fields.named("slot", slot_kind_named, SlotKind::inside);
    const int turns = read_turns(call.fields);
    call.fields.finish();
    const ObjectId id = call.venue.world().piece_at(Slot::at(cell, slot, turns));
    return json::Value{{"id", id == ObjectId::none ? nullptr : json::Value(id)}};
}

Reply set_area(const Call& call) {
    const World& world = call.venue.world();
    const auto id = call.fields.optional<ObjectId>("id");
    std::optional<Area> present;
    if (id && !world.areas().contains(*id)) {
        call.fields.reject(no_such_area(*id).detail);
        present.emplace(Area{});
    } else if (id) {
        present = world.areas().at(*id);
    }
    const Reply reply = edit(call, SetArea{id.value_or(ObjectId::none), json::read_area(call.fields, world, present)});
    return reply && id ? json::Value{{"id", *id}} : reply;
}

Reply remove_area(const Call& call) {
    return edit(call, RemoveArea{call.fields.required<ObjectId>("id")});
}

Reply set_trait(const Call& call) {
    const SetTrait command{json::read_trait_key(call.fields, call.venue.world()),
                           call.fields.required<TraitValue>("value")};
    if (call.venue.restoration().is_open && is_written(call.venue.world(), command.key)) {
        return pass_over(call);
    }
    return write_trait(call, command, command.value);
}

Reply add_trait(const Call& call) {
    const AddToTrait command{json::read_trait_key(call.fields, call.venue.world()),
                             call.fields.required<std::int64_t>("value")};
    return write_trait(call, command, trait_plus(call.venue.world(), command.key, command.amount));
}

Reply get_trait(const Call& call) {
    const TraitKey key = json::read_trait_key(call.fields, call.venue.world());
    call.fields.finish();
    if (!exists(call.venue.world(), key.holder)) {
        return no_such_object(ObjectId{key.holder.id});
    }
    return json::Value{{"value", json::to_json(call.venue.world().trait(key))}};
}

}  // namespace trowel::script::operations
