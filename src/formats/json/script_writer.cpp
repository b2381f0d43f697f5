#include "formats/json/script_writer.hpp"

#include "formats/json/grid.hpp"
#include "formats/json/records.hpp"

#include <trowel/world/names.hpp>

namespace trowel::json {
namespace {

/// So that it is written 2, and not 2.0.
void drop_point_if_whole(Value& value) {
    if (value.is_number_float() && std::trunc(value.get<double>()) == value.get<double>()) {
        value = value.get<std::int64_t>();
    }
}

class ScriptWriter {
public:
    ScriptWriter(const World& world, const Game& game) : world_(world), game_(game) {
        line({{"op", "begin"}, {"game", game.name}});
    }

    [[nodiscard]] std::string finish() {
        line({{"op", "end"}});
        return std::move(text_);
    }

    void write_players() {
        for (const auto& [id, player] : world_.players()) {
            line({{"op", "join"}, {"player", player.name}, {"role", name_of(player.role)}});
        }
        for (const auto& [id, player] : world_.players()) {
            for (const PlayerId trusted : player.trusted) {
                line({{"op", "trust"}, {"for", player.name}, {"player", to_json(trusted, world_)}});
            }
            if (player.is_removed) {
                line({{"op", "remove_player"}, {"player", player.name}});
            }
            write_traits(Holder::of(id), {{"player", player.name}});
        }
    }

    void write_traits(const Holder& holder, const Value& whose = Value::object()) {
        const Value traits = traits_of(holder);
        for (const auto& trait : traits.items()) {
            line({{"op", "set_trait"}}, whose, {{"name", trait.key()}, {"value", trait.value()}});
        }
    }

    /// In the order of their ids, which is the one order in which they can have those again.
    void write_objects_and_areas() {
        std::vector<ObjectId> ids = world_.part_ids();
        std::ranges::copy(world_.piece_ids(), std::back_inserter(ids));
        std::ranges::transform(world_.areas(), std::back_inserter(ids), [](const auto& entry) { return entry.first; });
        std::ranges::sort(ids);
        for (const ObjectId id : ids) {
            if (const std::optional<Object> object = world_.object(id)) {
                write_object("restore", *object, {{"id", id}}, {{"traits", traits_of(Holder::of(id))}});
            } else {
                const Area& area = world_.areas().at(id);
                const Value marker = area.marker == ObjectId::none ? Value() : Value(area.marker);
                line({{"op", "restore_area"}, {"id", id}}, to_json(area, world_), {{"marker", marker}});
            }
        }
    }

    void write_blueprints() {
        for (const auto& [name, blueprint] : world_.blueprints()) {
            for (const Object& object : blueprint.build) {
                write_object("blueprint", object);
            }
            line({{"op", "restore_blueprint"}, {"name", name}, {"author", to_json(blueprint.author, world_)}});
        }
    }

    void write_object(const std::string& verb, const Object& object, const Value& before = Value::object(),
                      const Value& after = Value::object()) {
        Value head{{"op", verb + (std::holds_alternative<Part>(object) ? "_part" : "_piece")}};
        head.update(before);
        line(std::move(head), record_of(object, world_, game_.grid), after);
    }

private:
    [[nodiscard]] Value traits_of(const Holder& holder) const {
        Value traits = Value::object();
        for (const auto& [key, trait] : world_.written_traits(holder)) {
            traits[key.name] = to_json(trait.value_or(Trait()).value);
        }
        return traits;
    }

    /// A field that is null or an empty list is left out.
    void line(Value fields, const Value& more = Value::object(), const Value& yet_more = Value::object()) {
        for (const Value* others : {&more, &yet_more}) {
            for (const auto& field : others->items()) {
                if (!field.value().empty()) {
                    fields[field.key()] = field.value();
                }
            }
        }
        for (Value& field : fields) {
            // A plain value is a range of itself.
            for (Value& number : field) {
                drop_point_if_whole(number);
            }
        }
        text_ += to_line(fields);
        text_ += '\n';
    }

    const World& world_;
    const Game& game_;
    std::string text_;
};

}  // namespace

std::string script_of(const World& world, const Game& game) {
    ScriptWriter writer(world, game);
    writer.write_players();
    writer.write_traits(Holder());
    writer.write_objects_and_areas();
    writer.write_blueprints();
    return writer.finish();
}

std::string script_of(const Build& build, const Game& game) {
    const World without_players;
    ScriptWriter writer(without_players, game);
    for (const Object& object : build) {
        writer.write_object("restore", object);
    }
    return writer.finish();
}

}  // namespace trowel::json
