#include "formats/json/grid.hpp"

#include "formats/json/parts.hpp"

#include <trowel/world/names.hpp>

namespace trowel::json {
namespace {

PlayerId look_up(Fields& fields, const std::string& name, const World& world) {
    const PlayerId player = world.player_named(name);
    if (player == PlayerId::none) {
        fields.reject("No such player has joined: " + name);
    }
    return player;
}

void read_extent(Fields& fields, Area& area, bool is_new) {
    const auto radius = fields.optional<double>("radius");
    const auto size = fields.optional<glm::dvec2>("size");
    if (is_new && !radius && !size) {
        throw Unreadable(R"(the field "radius" or "size" is missing)");
    }
    if (radius && size) {
        fields.reject("Give a radius or a size, not both");
    }
    if (radius || size) {
        area.radius = radius.value_or(0);
        area.half_size = size.value_or(glm::dvec2{0}) / 2.0;
    }
}

void read_people(Fields& fields, Area& area, const World& world) {
    if (fields.optional<std::string>("owner")) {
        area.owner = read_player(fields, "owner", world);
    }
    if (const auto guests = fields.optional<std::vector<std::string>>("guests")) {
        area.guests.clear();
        for (const std::string& guest : *guests) {
            area.guests.push_back(look_up(fields, guest, world));
        }
    }
}

}  // namespace

PlayerId read_player(Fields& fields, const char* name, const World& world) {
    const std::string given = fields.optional<std::string>(name).value_or("");
    return given.empty() ? PlayerId::none : look_up(fields, given, world);
}

Area read_area(Fields& fields, const World& world, const std::optional<Area>& area) {
    Area read = area.value_or(Area());
    if (!area) {
        static_cast<void>(fields.required<Vec3>("position"));
        static_cast<void>(fields.required<std::string>("access"));
    }
    read.position = fields.optional<Vec3>("position").value_or(read.position);
    read.access = fields.named("access", access_named, read.access);
    read_extent(fields, read, !area);
    read_people(fields, read, world);
    if (const auto levels = fields.optional<std::optional<Levels>>("levels")) {
        read.levels = *levels;
    }
    return read;
}

TraitKey read_trait_key(Fields& fields, const World& world) {
    TraitKey key{.name = fields.required<std::string>("name")};
    const auto player = fields.optional<std::string>("player");
    const auto id = fields.optional<ObjectId>("id");
    if (player && id) {
        fields.reject("Give a player or an id, not both");
    } else if (player) {
        key.holder = Holder::of(look_up(fields, *player, world));
    } else if (id) {
        key.holder = Holder::of(*id);
    }
    return key;
}

Value to_json(PlayerId player, const World& world) {
    const auto found = world.players().find(player);
    return found == world.players().end() ? nullptr : Value(found->second.name);
}

Value to_json(const Cell& cell) {
    return {cell.x, cell.y, cell.z};
}

Value to_json(const Piece& piece) {
    return {{"piece", piece.name},
            {"cell", to_json(piece.placement.cell)},
            {"turns", piece.placement.turns},
            {"variant", piece.variant.empty() ? nullptr : Value(piece.variant)},
            {"stored", piece.storage.has_value()}};
}

Value to_json(const Area& area, const World& world) {
    Value fields{
        {"position", to_json(area.position)}, {"access", name_of(area.access)}, {"owner", to_json(area.owner, world)}};
    if (area.radius > 0) {
        fields["radius"] = area.radius;
    } else {
        fields["size"] = {2 * area.half_size.x, 2 * area.half_size.y};
    }
    fields["guests"] = Value::array();
    for (const PlayerId guest : area.guests) {
        fields["guests"].push_back(to_json(guest, world));
    }
    fields["levels"] = area.levels ? Value{area.levels->low, area.levels->high} : nullptr;
    return fields;
}

Value to_json(const std::optional<TraitValue>& value) {
    return value ? std::visit([](const auto& either) { return Value(either); }, *value) : nullptr;
}

}  // namespace trowel::json
