#include "rules/copied_traits.hpp"
#include "script/records.hpp"
#include "world/internals.hpp"
#include "world/trait_writes.hpp"

#include <trowel/rules/time_of_day.hpp>
#include <trowel/script/saving.hpp>
#include <trowel/world/names.hpp>

namespace trowel::script {
namespace {

/// So that it is written 2, and not 2.0.
void drop_point_if_whole(Json& value) {
    if (value.is_number_float() && std::trunc(value.get<double>()) == value.get<double>()) {
        value = value.get<std::int64_t>();
    }
}

/// C and clients can give texts that are not UTF-8. U+FFFD takes three bytes, so in place of each bad byte it could
/// bring a text past its limit, and the script would not load. A question mark cannot.
std::string to_loadable_line(const Json& fields) {
    constexpr std::string_view replacement = "\xEF\xBF\xBD";
    std::string line = to_line(fields);
    std::size_t found = line.find(replacement);
    if (found != std::string::npos && line != fields.dump(-1, ' ', false, Json::error_handler_t::ignore)) {
        for (; found != std::string::npos; found = line.find(replacement, found)) {
            line.replace(found, replacement.size(), "?");
        }
    }
    return line;
}

class ScriptWriter {
public:
    ScriptWriter(const World& world, const Game& game) : world_(world), game_(game) {}

    /// Moves the lines that have been written so far.
    void flush_to(std::string& file) {
        file += text_;
        text_.clear();
    }

    void write_begin() {
        line({{"op", "begin"}, {"game", game_.name}}, {{"clock", world_.clock() > 0 ? Json(world_.clock()) : Json()}});
    }
    void write_end() { line({{"op", "end"}}); }
    void write_join(const Player& player) {
        line({{"op", "join"}, {"player", player.name}, {"role", name_of(player.role)}});
    }

    /// It names other players, so all must have joined.
    void write_player(PlayerId id, const Player& player) {
        for (const PlayerId trusted : player.trusted) {
            line({{"op", "trust"}, {"for", player.name}, {"player", to_json(trusted, world_)}});
        }
        if (player.team != TeamId::none) {
            line({{"op", "set_team"}, {"player", player.name}, {"team", to_json(player.team, world_)}});
        }
        if (player.is_removed) {
            line({{"op", "remove_player"}, {"player", player.name}});
        }
        write_traits(Holder::of(id), {{"player", player.name}});
    }

    void write_traits(const Holder& holder, const Json& whose = Json::object()) {
        const Json traits = traits_of(holder);
        for (const auto& trait : traits.items()) {
            if (trait.key() == day_start_trait) {
                line({{"op", "set_time_of_day"}, {"hour", time_of_day(game_, world_)}});
            } else {
                line({{"op", "set_trait"}}, whose, {{"name", trait.key()}, {"value", trait.value()}});
            }
        }
    }

    void write_traits_of_teams() {
        for (const TeamId team : WorldInternals::teams_with_traits(world_)) {
            write_traits(Holder::of(team), {{"team", to_json(team, world_)}});
        }
    }

    void write_object_or_area(ObjectId id) {
        if (const std::optional<Object> object = world_.object(id)) {
            write_object("restore", *object, {{"id", id}}, {{"traits", traits_of(Holder::of(id))}});
        } else {
            const Area& area = world_.areas().at(id);
            const Json marker = area.marker == ObjectId::none ? Json() : Json(area.marker);
            line({{"op", "restore_area"}, {"id", id}}, to_json(area, world_),
                 {{"marker", marker}, {"traits", traits_of(Holder::of(id))}});
        }
    }

    void write_blueprint_object(const Blueprint& blueprint, const Object& object) {
        const auto traits = blueprint.traits.find(source_of(object));
        write_object("blueprint", object, Json::object(),
                     {{"traits", traits != blueprint.traits.end() ? to_json(traits->second) : Json()}});
    }

    /// It follows the lines of the blueprint's objects.
    void write_blueprint(const std::string& name, PlayerId author) {
        line({{"op", "restore_blueprint"}, {"name", name}, {"author", to_json(author, world_)}});
    }

    void write_object(const std::string& verb, const Object& object, const Json& before = Json::object(),
                      const Json& after = Json::object()) {
        Json head{{"op", verb + (std::holds_alternative<Part>(object) ? "_part" : "_piece")}};
        head.update(before);
        line(std::move(head), record_of(object, world_, game_.grid), after);
    }

private:
    [[nodiscard]] Json traits_of(const Holder& holder) const {
        Json traits = Json::object();
        for (const auto& [key, trait] : world_.written_traits(holder)) {
            traits[key.name] = to_json(trait.value_or(Trait()).value);
        }
        return traits;
    }

    /// A field that is null or an empty list is left out.
    void line(Json fields, const Json& more = Json::object(), const Json& yet_more = Json::object()) {
        for (const Json* others : {&more, &yet_more}) {
            for (const auto& field : others->items()) {
                if (!field.value().empty()) {
                    fields[field.key()] = field.value();
                }
            }
        }
        for (Json& field : fields) {
            // A plain value is a range of itself.
            for (Json& number : field) {
                drop_point_if_whole(number);
            }
        }
        text_ += to_loadable_line(fields);
        text_ += '\n';
    }

    const World& world_;
    const Game& game_;
    std::string text_;
};

/// In ascending order, which is the one order in which they can have their ids again.
std::vector<ObjectId> object_and_area_ids(const World& world) {
    std::vector<ObjectId> ids = world.part_ids();
    std::ranges::copy(world.piece_ids(), std::back_inserter(ids));
    std::ranges::transform(world.areas(), std::back_inserter(ids), [](const auto& entry) { return entry.first; });
    std::ranges::sort(ids);
    return ids;
}

/// Goes through a list of sections, an entry at a time.
class ScriptStream final : public ExportStream {
public:
    ScriptStream(const World& world, const Game& game) : writer_(world, game) {
        add_section([this] { writer_.write_begin(); });
        for (const auto& entry : world.players()) {
            add_section([this, &entry] { writer_.write_join(entry.second); });
        }
        for (const auto& entry : world.players()) {
            add_section([this, &entry] { writer_.write_player(entry.first, entry.second); });
        }
        add_section([this] { writer_.write_traits(Holder()); });
        add_section([this] { writer_.write_traits_of_teams(); });
        std::vector<ObjectId> ids = object_and_area_ids(world);
        const std::size_t count = ids.size();
        add_section(count,
                    [this, ids = std::move(ids)](std::size_t index) { writer_.write_object_or_area(ids[index]); });
        for (const auto& entry : world.blueprints()) {
            const Blueprint& blueprint = entry.second;
            add_section(blueprint.build.size(), [this, &blueprint](std::size_t index) {
                writer_.write_blueprint_object(blueprint, blueprint.build[index]);
            });
            add_section([this, &entry] { writer_.write_blueprint(entry.first, entry.second.author); });
        }
        add_section([this] { writer_.write_end(); });
    }

    ScriptStream(ObjectList objects, const Game& game)
        : without_players_(std::make_unique<World>()), writer_(*without_players_, game) {
        add_section([this] { writer_.write_begin(); });
        add_section(objects.size, [this, at = std::move(objects.at)](std::size_t index) {
            writer_.write_object("restore", at(index));
        });
        add_section([this] { writer_.write_end(); });
    }

private:
    struct Section {
        std::size_t entry_count;
        std::function<void(std::size_t)> write_entry;
    };

    void add_section(std::size_t entry_count, std::function<void(std::size_t)> write_entry) {
        if (entry_count > 0) {
            sections_.push_back({entry_count, std::move(write_entry)});
        }
    }

    void add_section(std::function<void()> write) {
        add_section(1, [write = std::move(write)](std::size_t /*index*/) { write(); });
    }

    bool write_next(std::string& file) override {
        sections_[section_].write_entry(entry_);
        writer_.flush_to(file);
        if (++entry_ == sections_[section_].entry_count) {
            entry_ = 0;
            ++section_;
        }
        return section_ < sections_.size();
    }

    std::unique_ptr<World> without_players_;
    ScriptWriter writer_;
    std::vector<Section> sections_;
    std::size_t section_ = 0;
    std::size_t entry_ = 0;
};

}  // namespace
}  // namespace trowel::script

namespace trowel {

std::string save_script(const World& world, const Game& game) {
    Game without_palette = game;
    without_palette.grid.palette.clear();
    return script::ScriptStream(world, without_palette).read_all();
}

std::unique_ptr<ExportStream> stream_script(const World& world, const Game& game) {
    return std::make_unique<script::ScriptStream>(world, game);
}

std::unique_ptr<ExportStream> stream_script(ObjectList objects, const Game& game) {
    return std::make_unique<script::ScriptStream>(std::move(objects), game);
}

}  // namespace trowel
