#include "base/text.hpp"
#include "formats/encoding.hpp"
#include "lua/loaded_script.hpp"

#include <charconv>

namespace trowel {
namespace {

/// From an error such as "rules.lua:3: cause".
Mistake mistake_in(std::string_view error) {
    const std::size_t cause = error.find(": ");
    if (cause == std::string_view::npos) {
        return {0, std::string(error)};
    }
    Mistake mistake{0, std::string(error.substr(cause + 2))};
    std::from_chars(error.data() + error.rfind(':', cause - 1) + 1, error.data() + cause, mistake.line);
    return mistake;
}

std::size_t line_at(std::string_view source, std::size_t offset) {
    return 1 + static_cast<std::size_t>(std::ranges::count(source.substr(0, offset), '\n'));
}

bool is_named_once(std::string_view source, std::string_view name) {
    return source.find(name) == source.rfind(name);
}

/// A global function that is no hook may be the script's own helper. It is suspect if it is nearly a hook's name, or is
/// named like one and never called.
std::optional<std::string> find_misspelling(const std::string& name, std::string_view source,
                                            const lua::LoadedScript& script) {
    const auto distance = [&](std::string_view hook) {
        return edit_distance(folded(shortened(name, max_name_bytes)), folded(hook));
    };
    const std::string_view nearest = *std::ranges::min_element(lua::hook_names, {}, distance);
    if (name == nearest) {
        return std::nullopt;
    }
    if (distance(nearest) <= 2 && (!script.functions().contains(nearest) || is_named_once(source, name))) {
        return name + " is no hook; did you mean " + std::string(nearest) + "?";
    }
    if ((name.starts_with("on_") || name.starts_with("check_")) && is_named_once(source, name)) {
        return name +
               " is no hook, and nothing calls it; the hooks are check_access, check_place, on_place and on_remove";
    }
    return std::nullopt;
}

void check_hooks(std::string_view source, const lua::LoadedScript& script, std::vector<Mistake>& mistakes) {
    for (const auto& [name, line] : script.functions()) {
        if (std::optional<std::string> text = line > 0 ? find_misspelling(name, source, script) : std::nullopt) {
            mistakes.push_back({static_cast<std::size_t>(line), std::move(*text)});
        }
    }
    for (const std::string_view hook : lua::hook_names) {
        const std::size_t local = source.find("local function " + std::string(hook) + "(");
        if (local != std::string_view::npos && !script.functions().contains(hook)) {
            mistakes.push_back(
                {line_at(source, local), std::string(hook) + " is local, so it is never called; leave out \"local\""});
        }
    }
}

void check_verbs(const Game& game, const lua::LoadedScript& script, std::vector<Mistake>& mistakes) {
    for (const Verb& verb : game.verbs) {
        if (!script.verbs().contains(verb.name)) {
            mistakes.push_back(
                {0, "the verb " + verb.name + " has no function; write function verbs." + verb.name + "(call)"});
        }
    }
    for (const auto& [name, line] : script.verbs()) {
        if (game.verb_named(name) == nullptr) {
            const std::string advice = "add [verbs." + name + "] to game.toml";
            mistakes.push_back(
                {static_cast<std::size_t>(line), ("the verb " + name + " is not declared; ").append(advice)});
        }
    }
}

}  // namespace

std::vector<Mistake> find_script_mistakes(const Game& game, std::unique_ptr<LuaEngine> engine) {
    if (!game.script.source) {
        return {};
    }
    const std::string& source = *game.script.source;
    if (const std::optional<std::string> wide = wide_encoding_of(source)) {
        return {{1, "this is not UTF-8 text; it may be " + *wide + ", so save it again as UTF-8"}};
    }
    if (source.size() > max_script_bytes) {
        return {{0, "a script must be at most 1 MiB"}};
    }
    const lua::LoadedScript script(game.script, std::move(engine), {});
    if (const std::optional<std::string>& error = script.error()) {
        return {mistake_in(*error)};
    }
    std::vector<Mistake> mistakes;
    check_hooks(source, script, mistakes);
    check_verbs(game, script, mistakes);
    std::ranges::stable_sort(mistakes, {}, &Mistake::line);
    return mistakes;
}

}  // namespace trowel
