#include "formats/toml/declarations.hpp"

namespace trowel::game_file {
namespace {

/// Calls `read(name, table)` for each table of the section.
void for_each_declared(Section& section, const std::function<void(const std::string&, Section&)>& read) {
    for (const std::string& name : section.keys()) {
        if (section.check_name(name, max_trait_bytes)) {
            section.table(name, [&](Section& table) { read(name, table); });
        }
    }
}

}  // namespace

void read_teams(Section& section, Game& game) {
    for_each_declared(section, [&](const std::string& name, Section& table) {
        Team team{name};
        table.read_fields(team);
        const auto has_same_id = [&](const Team& other) { return team_id(other.name) == team_id(name); };
        if (game.teams.size() == max_teams) {
            section.complain(name, "is one too many; a game has at most " + std::to_string(max_teams) + " teams");
        } else if (name.starts_with('#') || std::ranges::any_of(game.teams, has_same_id)) {
            section.complain(name, "could be taken for another team; give it another name");
        } else {
            game.teams.push_back(std::move(team));
        }
    });
}

void read_verbs(Section& section, Game& game) {
    for_each_declared(section, [&](const std::string& name, Section& table) {
        table.read_fields(game.verbs.emplace_back(Verb{name, as_title(name)}));
    });
}

void read_trait_rules(Section& section, Game& game) {
    for_each_declared(section, [&](const std::string& name, Section& table) {
        TraitRules& rules = game.traits[name];
        table.read_fields(rules);
        SeenBy seen_by = SeenBy::everyone;
        table.read_field("seen_by", seen_by, "seen_by");
        rules.seen_by = table.has("seen_by") ? std::optional(seen_by) : std::nullopt;
    });
}

void check_verbs_of(Section& section, PieceKind& kind, const Game& game) {
    std::vector<std::string> declared(game.verbs.size());
    std::ranges::transform(game.verbs, declared.begin(), &Verb::name);
    std::erase_if(kind.verbs, [&](const std::string& verb) {
        if (game.verb_named(verb) != nullptr) {
            return false;
        }
        section.complain("verbs",
                         "has \"" + verb + "\", which is no verb" +
                             (declared.empty() ? "; declare it as [verbs." + verb + "]" : suggestion(verb, declared)));
        return true;
    });
    if (kind.verbs.size() > max_verbs_per_piece) {
        section.complain("verbs", "must list at most " + std::to_string(max_verbs_per_piece));
        kind.verbs.clear();
    }
}

void read_script_path(Section& section, Game& game) {
    constexpr std::size_t longest_path = 200;
    std::string path;
    if (!section.read("script", path, longest_path)) {
        return;
    }
    // The script is sent to every player, so a game must not be able to name any file of its host's.
    if (!folded(path).ends_with(".lua") || path.starts_with('/') || path.find("..") != std::string::npos) {
        section.complain("script", "must name a .lua file within the game's folder, such as \"rules.lua\"");
    } else {
        game.script.path = std::move(path);
    }
}

}  // namespace trowel::game_file
