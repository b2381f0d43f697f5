#include "kit/game_text.hpp"

#include <trowel/world/names.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <format>

namespace trowel::app {
namespace {

/// TOML's strings have all the escapes that JSON's do.
std::string string_text(std::string_view text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string key_text(const std::string& name) {
    return name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") == std::string::npos ? name
                                                                                                 : string_text(name);
}

std::string vector_text(const Vec3& vector) {
    return std::format("[{}, {}, {}]", number_text(vector.x), number_text(vector.y), number_text(vector.z));
}

std::string shape_text(const Solid& solid, bool is_fixed) {
    std::string text = solid.shape == Shape::block ? "" : "shape = " + string_text(name_of(solid.shape)) + ", ";
    text += "size = " + vector_text(solid.size) + ", offset = " + vector_text(solid.position);
    text += solid.rotation == Rotation() ? "" : ", rotation = " + vector_text(solid.rotation.angles());
    return "{ " + text + (is_fixed ? ", fixed = true }" : " }");
}

std::string collider_text(const PieceKind& kind) {
    if (kind.collider.size() == 1) {
        return "[" + shape_text(kind.collider.front(), false) + "]";
    }
    std::string text = "[\n";
    for (std::size_t index = 0; index < kind.collider.size(); ++index) {
        text += "  " + shape_text(kind.collider[index], kind.hinge && index < kind.hinge->fixed_colliders) + ",\n";
    }
    return text + "]";
}

std::string faces_text(const std::vector<RestFace>& faces) {
    constexpr std::array names{"floor", "wall", "ceiling"};
    std::string text;
    for (const RestFace face : faces) {
        text += (text.empty() ? "" : ", ") + string_text(names.at(static_cast<std::size_t>(face)));
    }
    return "[" + text + "]";
}

}  // namespace

std::string number_text(double number) {
    return std::format("{:.10g}", std::round(number * 1e4) / 1e4 + 0.0);
}

std::string settings_text(const std::string& name, const KitMeasures& measures, double highest_step) {
    const double height = character_height_for(measures);
    const double step = std::clamp(1.1 * highest_step, 0.3 * height, greatest_step_share * height);
    return std::format(R"(# Made by trowel kit, and yours to edit. Running that again only adds the models that are new.
name = {}

[grid]
cell_size = {}
level_height = {}

[character]
height = {}
radius = {}
step_height = {}

[parts]
allowed = false
)",
                       string_text(name), number_text(measures.cell_size), number_text(measures.level_height),
                       number_text(height), number_text(height * 0.175), number_text(step));
}

std::string piece_text(const PieceGuess& guess) {
    const PieceKind& kind = guess.kind;
    const PieceKind usual;
    const Model model = kind.model.value_or(Model());
    std::string text = "\n[pieces." + key_text(kind.name) + "]\n";
    for (const std::string& doubt : guess.doubts) {
        text += "# Unsure: it " + doubt + ".\n";
    }
    const auto add = [&](bool is_needed, const char* key, const std::string& value) {
        text += is_needed ? std::format("{} = {}\n", key, value) : "";
    };
    add(!kind.label.empty(), "label", string_text(kind.label));
    add(true, "slot", string_text(name_of(kind.form.slot)));
    add(true, "category", string_text(kind.category));
    add(kind.form.size.x != 1 || kind.form.size.z != 1, "footprint",
        std::format("[{}, {}]", kind.form.size.x, kind.form.size.z));
    add(kind.form.size.y != 1, "height", std::to_string(kind.form.size.y));
    add(kind.form.slot == SlotKind::free, "rests_on", faces_text(kind.rests_on));
    add(kind.snap != usual.snap, "snap", number_text(kind.snap));
    add(kind.turn_step != usual.turn_step, "turn_step", number_text(kind.turn_step));
    add(kind.overlap != usual.overlap, "overlap", number_text(kind.overlap));
    add(true, "model", string_text(model.path));
    add(model.scale != Vec3{1}, "model_scale", std::format("{:.6g}", model.scale.x));
    add(model.turns != 0, "model_turns", std::to_string(model.turns));
    add(vector_text(model.offset) != vector_text(Vec3{0}), "model_offset", vector_text(model.offset));
    add(kind.hinge.has_value(), "swings", "true");
    add(!model.swinging_node.empty(), "swinging_node", string_text(model.swinging_node));
    add(kind.hinge.has_value(), "hinge", vector_text(kind.hinge.value_or(Hinge()).point));
    add(true, "collider", collider_text(kind));
    return text;
}

}  // namespace trowel::app
