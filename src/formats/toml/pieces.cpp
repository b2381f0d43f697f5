#include "formats/toml/pieces.hpp"

#include "base/text.hpp"
#include "formats/toml/declarations.hpp"
#include "formats/toml/free_pieces.hpp"
#include "world/quantization.hpp"

#include <algorithm>

namespace trowel::game_file {
namespace {

constexpr std::size_t max_path_bytes = 255;

/// Reads the keys that are named, by a part's description.
void read_part_keys(Section& section, Part& part, std::initializer_list<std::string_view> keys) {
    describe(part, [&](auto& member, const Field& field) {
        if (std::ranges::count(keys, field.name) > 0) {
            section.read_field(field.name, member, field);
        }
    });
}

Solid read_solid(Section& section, std::string_view place_key) {
    Part part;
    read_part_keys(section, part, {"shape", "size"});
    Solid solid = part.solid;
    section.read(place_key, solid.position, coordinates);
    Vec3 degrees{0};
    section.read("rotation", degrees, {-360, 360});
    solid.rotation =
        Rotation::about(up, degrees.y) * Rotation::about({1, 0, 0}, degrees.x) * Rotation::about({0, 0, 1}, degrees.z);
    return solid;
}

Light read_light(Section& section) {
    Light light;
    light.angle = section.has("face") || section.has("surface") ? usual_spot_angle : 0;
    section.read_fields(light);
    return light;
}

Sign read_sign(Section& section) {
    Sign sign;
    section.read_fields(sign);
    if (first_characters(sign.text, max_sign_characters) != sign.text) {
        section.complain("text", "must have at most 200 characters");
        sign.text.clear();
    }
    return sign;
}

/// The look part that has the most room for text on that side of the piece.
std::optional<Solid> board_among(const std::vector<LookPart>& parts, PartFace face) {
    const auto room_on = [&](const LookPart& look) {
        const FaceRectangle side = box_face_of(look.part.solid, face);
        return glm::length(side.to_right) * glm::length(side.to_top);
    };
    return parts.empty() ? std::nullopt : std::optional(std::ranges::max_element(parts, {}, room_on)->part.solid);
}

/// Unless the game says where, both go by the box round the piece's collider, and a sign by a look part if there is
/// one.
void read_light_and_sign(Section& section, const Lattice& lattice, PieceKind& kind) {
    Bounds bounds;
    for (const Solid& solid : kind.collider.empty() ? std::vector{space_of(kind.form, lattice)} : kind.collider) {
        bounds.include(bounds_of(solid));
    }
    const Solid box{.position = quantize(bounds.center()),
                    .size = glm::clamp(quantize(bounds.size()), min_part_size, max_part_size)};

    section.table("light", [&](Section& entry) {
        PieceLight light{box.position, read_light(entry)};
        entry.read("offset", light.offset, coordinates);
        kind.light = light;
    });
    section.table("sign", [&](Section& entry) {
        const Solid given = read_solid(entry, "offset");
        const Sign sign = read_sign(entry);
        const Solid board = board_among(kind.parts, sign.face).value_or(box);
        kind.sign = {{Shape::block, entry.has("offset") ? given.position : board.position,
                      entry.has("size") ? given.size : board.size,
                      given.rotation != Rotation() || entry.has("size") ? given.rotation : board.rotation},
                     sign};
    });
}

void read_footprint(Section& section, Form& form) {
    std::array<double, 2> footprint{1, 1};
    section.read("footprint", footprint, {1, max_form_side}, true);
    form.size = {footprint[0], 1, footprint[1]};
    section.read("height", form.size.y, {1, max_form_side});
    if (form.slot == SlotKind::wall && form.size.x != 1) {
        section.complain("footprint", "must start with 1, since a wall runs along z; a long one is [1, " +
                                          std::to_string(form.size.x) + "]");
        form.size.x = 1;
    }
    if (form.slot == SlotKind::floor && form.size.y != 1) {
        section.complain("height", "must be 1 for a floor; leave it out");
        form.size.y = 1;
    }
}

void read_look_parts(Section& section, std::vector<LookPart>& parts) {
    std::vector<std::optional<bool>> asked;
    section.each_table("parts", [&](Section& entry) {
        parts.push_back({read_part(entry, "offset")});
        entry.read("fixed", parts.back().is_fixed);
        asked.push_back(entry.read("tinted", parts.back().tinted) ? std::optional(parts.back().tinted) : std::nullopt);
    });
    // Where some parts ask for the tint, the rest keep their own colours.
    const bool by_default = std::ranges::count(asked, true) == 0;
    for (std::size_t index = 0; index < parts.size(); ++index) {
        parts[index].tinted = asked[index].value_or(by_default);
    }
}

std::optional<Model> read_model(Section& section, const ModelCheck& check_model) {
    Model model;
    const bool is_given = section.read("model", model.path, max_path_bytes);
    section.read("model_turns", model.turns, quarter_turn_range);
    section.read("model_offset", model.offset, coordinates);
    if (section.read("swinging_node", model.swinging_node) && !section.has("swings")) {
        section.complain("swinging_node", "has nothing to swing; add swings = true");
    }
    const Range scales{0.0001, 10'000};
    if (const toml::node* scale = section.take("model_scale"); scale != nullptr && scale->is_array()) {
        section.read("model_scale", model.scale, scales);
    } else if (section.read("model_scale", model.scale.x, scales)) {
        model.scale = Vec3{model.scale.x};
    }
    for (const char* key : {"model_turns", "model_scale", "model_offset", "swinging_node"}) {
        if (section.has(key) && !section.has("model")) {
            section.complain(key, "has no model to fit; add model = \"file.glb\"");
        }
    }
    if (const auto flaw = is_given && check_model ? check_model(model.path) : std::nullopt) {
        section.complain("model", *flaw);
    }
    return is_given ? std::optional(model) : std::nullopt;
}

void read_variants(Section& section, std::vector<Variant>& variants) {
    for (const std::string& name : section.keys()) {
        if (Color tint; section.check_name(name, max_name_bytes) && section.read(name, tint)) {
            variants.push_back({name, tint});
        }
    }
}

void read_economy(Section& section, const std::string& name, Economy& economy) {
    section.table("cost", [&](Section& cost) {
        for (const std::string& trait : cost.keys()) {
            if (cost.check_name(trait, max_trait_bytes)) {
                cost.read(trait, economy.costs[name][trait], {0, 1e12});
            }
        }
    });
    if (double radius = 0; section.read("claim_radius", radius, {min_cell_size, max_coordinate})) {
        economy.claims[name] = radius;
    }
}

/// Unless the game says where, the hinge is at the low-z end of what swings.
void read_collider_and_hinge(Section& section, const Lattice& lattice, PieceKind& kind) {
    std::vector<Solid> swinging;
    section.each_table("collider", [&](Section& entry) {
        bool is_fixed = false;
        entry.read("fixed", is_fixed);
        (is_fixed ? kind.collider : swinging).push_back(read_solid(entry, "offset"));
    });
    Bounds leaf = swinging.empty() ? bounds_of(space_of(kind.form, lattice)) : Bounds();
    for (const Solid& solid : swinging) {
        leaf.include(bounds_of(solid));
    }
    Hinge hinge{quantize(Vec3{leaf.center().x, 0, leaf.low.z + leaf.size().x / 2}), kind.collider.size()};
    kind.collider.insert(kind.collider.end(), swinging.begin(), swinging.end());

    bool swings = false;
    section.read("swings", swings);
    if (section.read("hinge", hinge.point, coordinates) && !swings) {
        section.complain("hinge", "has nothing to swing; add swings = true");
    }
    if (swings && swinging.empty() && hinge.fixed_colliders > 0) {
        section.complain("swings", "needs a collider that is not fixed");
    }
    kind.hinge = swings ? std::optional(hinge) : std::nullopt;
}

PieceKind read_kind(Section& section, const std::string& name, const Lattice& lattice, const ModelCheck& check_model) {
    PieceKind kind{.name = name, .label = as_title(name)};
    section.read_fields(kind);
    read_footprint(section, kind.form);
    section.table("variants", [&](Section& variants) { read_variants(variants, kind.variants); });
    read_collider_and_hinge(section, lattice, kind);
    read_look_parts(section, kind.parts);
    read_light_and_sign(section, lattice, kind);
    read_contacts(section, kind);
    kind.model = read_model(section, check_model);
    if (section.has("model") && section.has("parts")) {
        section.complain("parts", "would be hidden by the model; keep one of them");
    }
    return kind;
}

}  // namespace

Part read_part(Section& section, std::string_view place_key) {
    Part part{.solid = read_solid(section, place_key)};
    read_part_keys(section, part, {"material", "color", "transparency", "reflectance"});
    section.table("light", [&](Section& entry) { set_light(part, read_light(entry)); });
    section.table("sign", [&](Section& entry) { set_sign(part, read_sign(entry)); });
    return part;
}

void read_pieces(Section& pieces, Game& game, const SupportMaterials& materials, const ModelCheck& check_model) {
    for (const std::string& name : pieces.keys()) {
        if (!pieces.check_name(name, max_name_bytes)) {
            continue;
        }
        pieces.table(name, [&](Section& section) {
            game.grid.palette.push_back(read_kind(section, name, game.grid.lattice, check_model));
            check_verbs_of(section, game.grid.palette.back(), game);
            read_strength(section, materials, game.grid.palette.back());
            read_economy(section, name, game.economy);
        });
    }
    check_upgrades(pieces, game.grid);
}

}  // namespace trowel::game_file
