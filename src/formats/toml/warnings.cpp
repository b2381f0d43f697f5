#include "formats/toml/toml.hpp"

#include <trowel/formats/game_file.hpp>

#include <algorithm>

namespace trowel {
namespace {

using Entry = toml::node_view<const toml::node>;

void note_warning(Entry entry, const std::string& text, std::vector<Mistake>& warnings) {
    warnings.push_back({entry.node()->source().begin.line, text});
}

/// An empty list reads as "none", but counts as if its key were left out.
void note_if_empty(Entry list, const std::string& name, const char* effect, std::vector<Mistake>& warnings) {
    if (list.is_array() && list.as_array()->empty()) {
        note_warning(list, name + " is empty, so " + effect, warnings);
    }
}

void note_warnings_of_pieces(const toml::table& pieces, std::vector<Mistake>& warnings) {
    for (const auto& [key, piece] : pieces) {
        const std::string name = "pieces." + std::string(key.str());
        note_if_empty(Entry(piece)["collider"], name + ".collider",
                      "the piece gets the default, a solid box that fits its slots; list a shape for a smaller one",
                      warnings);
        note_if_empty(Entry(piece)["parts"], name + ".parts",
                      "the piece is drawn as its collider; to hide it, list a part with transparency = 1", warnings);
    }
}

}  // namespace

std::vector<Mistake> find_game_file_warnings(std::string_view text) {
    const toml::table file = toml::parse(text);
    if (file.empty()) {
        return {{1, "the file is empty of settings, so this is the default game, which has no pieces"}};
    }
    std::vector<Mistake> warnings;
    const toml::table* pieces = file["pieces"].as_table();
    if (pieces != nullptr && !pieces->empty()) {
        note_warnings_of_pieces(*pieces, warnings);
    } else if (!file["parts"]["allowed"].value_or(true)) {
        note_warning(file["parts"]["allowed"],
                     "parts.allowed is false and there are no pieces, so nothing can be built", warnings);
    }
    note_if_empty(file["rules"]["add_only_pieces"], "rules.add_only_pieces",
                  "add-only areas take every piece; an area that takes none is \"closed\"", warnings);
    if (file["ground"]["spacing"] && !file["ground"]["heights"]) {
        note_warning(file["ground"]["spacing"], "ground.spacing does nothing without ground.heights", warnings);
    }
    std::ranges::stable_sort(warnings, {}, &Mistake::line);
    return warnings;
}

}  // namespace trowel
