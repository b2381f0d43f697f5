#include "formats/toml/structure.hpp"

#include "rules/game_description.hpp"

namespace trowel::game_file {
namespace {

SupportMaterial read_material(Section& section) {
    SupportMaterial material;
    section.read_fields(material);
    describe(material, [&](int /*member*/, const Field& field) {
        if (!section.has(field.name)) {
            section.complain(field.name, "is missing; a material needs a strength, a loss_up and a loss_across");
        }
    });
    return material;
}

/// Why a piece cannot be upgraded to the one of this name; nothing if it can.
std::optional<std::string> find_upgrade_flaw(const PieceKind& kind, const std::string& name, const Grid& grid) {
    const PieceKind* target = grid.kind_named(name);
    if (target == nullptr) {
        std::vector<std::string> names(grid.palette.size());
        std::ranges::transform(grid.palette, names.begin(), &PieceKind::name);
        return "which is no piece" + suggestion(name, names);
    }
    if (target == &kind) {
        return "which is the piece itself";
    }
    return target->form.slot != kind.form.slot ? std::optional<std::string>("which has another slot") : std::nullopt;
}

}  // namespace

SupportMaterials read_support(Section& section, Game& game) {
    section.read_fields(game, "support.");
    SupportMaterials materials;
    for (const std::string& name : section.keys()) {
        if (section.has_table(name) && section.check_name(name, max_name_bytes)) {
            section.table(name, [&](Section& table) { materials[name] = read_material(table); });
        }
    }
    return materials;
}

void read_strength(Section& section, const SupportMaterials& materials, PieceKind& kind) {
    SupportMaterial support;
    if (std::string name; section.read("support", name) && materials.contains(name)) {
        support = materials.at(name);
    } else if (!name.empty()) {
        std::vector<std::string> names(materials.size());
        std::ranges::transform(materials, names.begin(), [](const auto& entry) { return entry.first; });
        section.complain("support",
                         "is \"" + name + "\", which is no material" +
                             (names.empty() ? "; declare it as [support." + name + "]" : suggestion(name, names)));
    }
    for (const auto& [key, loss] :
         {std::pair("loss_up", &support.loss_up), std::pair("loss_across", &support.loss_across)}) {
        if (section.read(key, *loss, support_amounts) && !section.has("support")) {
            section.complain(key, "has no material to change; add support = \"name\"");
        }
    }
    kind.support = section.has("support") ? std::optional(support) : std::nullopt;
    if (kind.decay_hours > 0 && kind.max_health == 0) {
        section.complain("decay_hours", "has no health to wear down; add max_health");
    }
    if (kind.max_health > 0 && kind.traits.contains("health")) {
        section.complain("max_health", "is the starting value of the trait health, so take that out of traits");
    }
}

void check_upgrades(Section& pieces, const Grid& grid) {
    for (const PieceKind& kind : grid.palette) {
        for (const std::string& name : kind.upgrades_to) {
            if (const std::optional<std::string> flaw = find_upgrade_flaw(kind, name, grid)) {
                pieces.complain(kind.name, "has \"" + name + "\" in upgrades_to, " + *flaw);
            }
        }
    }
}

}  // namespace trowel::game_file
