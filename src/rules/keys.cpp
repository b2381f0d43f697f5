#include "rules/targets.hpp"

#include <trowel/rules/keys.hpp>

#include <algorithm>

namespace trowel {
namespace {

struct Usual {
    std::string_view name;
    std::string_view key;
    std::string_view second_key{};
};

constexpr std::array<Usual, control_count> usual{{
    {"rotate", "KeyR"},
    {"place", "MouseLeft"},
    {"cancel", "MouseRight", "KeyX"},
    {"tilt", "KeyT"},
    {"move_handles", "KeyG"},
    {"turn_handles", "KeyH"},
    {"resize_handles", "KeyJ"},
    {"paint", "KeyP"},
    {"pipette", "KeyI"},
    {"nudge_left", "ArrowLeft"},
    {"nudge_right", "ArrowRight"},
    {"nudge_forward", "ArrowUp"},
    {"nudge_back", "ArrowDown"},
    {"nudge_up", "PageUp"},
    {"nudge_down", "PageDown"},
    {"height_cut", "KeyK"},
    {"blueprints", "KeyN"},
    {"build_parts", "KeyQ"},
    {"build_pieces", "KeyB"},
    {"move_pieces", "KeyM"},
    {"remove_pieces", "KeyV"},
    {"focus", "KeyF"},
    {"capture_cursor", "KeyL"},
    {"on_foot", "KeyO"},
    {"first_person", "KeyZ"},
    {"jump", "Space"},
    {"use", "KeyU"},
    {"show_paths", "KeyY"},
    {"fly_forward", "KeyW"},
    {"fly_back", "KeyS"},
    {"fly_left", "KeyA"},
    {"fly_right", "KeyD"},
    {"fly_up", "KeyE"},
    {"fly_down", "KeyC"},
    {"use_second", "Comma"},
    {"use_third", "Period"},
    {"use_fourth", "Semicolon"},
    {"use_fifth", "Quote"},
    {"snapping", "Backslash"},
    {"show_colliders", "Backquote"},
    {"repair_pieces", "BracketLeft"},
    {"upgrade_pieces", "BracketRight"},
    {"show_support", "Minus"},
}};

/// Escape, Delete, Backspace, Tab, the digits and the modifiers have fixed jobs.
bool can_be_bound(std::string_view key) {
    constexpr std::string_view others =
        " MouseLeft MouseMiddle MouseRight Space Enter ArrowUp ArrowDown ArrowLeft ArrowRight PageUp PageDown Home End"
        " Insert Comma Period Slash Semicolon Quote Backquote Backslash BracketLeft BracketRight Minus Equal ";
    const auto is_one_of = [&](std::string_view prefix, char first, char last) {
        return key.size() == prefix.size() + 1 && key.starts_with(prefix) && key.back() >= first && key.back() <= last;
    };
    return is_one_of("Key", 'A', 'Z') || is_one_of("Numpad", '0', '9') ||
           (key.find(' ') == std::string_view::npos &&
            others.find(std::string(" ").append(key) + ' ') != std::string_view::npos);
}

}  // namespace

std::string_view name_of(Control control) {
    return usual[static_cast<std::size_t>(control)].name;
}

std::optional<Control> control_named(std::string_view name) {
    const auto found = std::ranges::find(usual, name, &Usual::name);
    return found == usual.end() ? std::nullopt : std::optional(static_cast<Control>(found - usual.begin()));
}

KeyTable::KeyTable() {
    for (std::size_t control = 0; control < keys_.size(); ++control) {
        keys_[control] = {std::string(usual[control].key), std::string(usual[control].second_key)};
        std::erase(keys_[control], "");
    }
}

std::optional<Control> KeyTable::control_of(std::string_view key) const {
    const auto found =
        std::ranges::find_if(keys_, [&](const Keys& keys) { return std::ranges::find(keys, key) != keys.end(); });
    return found == keys_.end() ? std::nullopt : std::optional(static_cast<Control>(found - keys_.begin()));
}

std::optional<KeyTable::Clash> KeyTable::bind(std::span<const Binding> bindings) {
    KeyTable bound = *this;
    for (const Binding& binding : bindings) {
        bound.keys_[static_cast<std::size_t>(binding.control)].clear();
        // A program or a player may have chosen a key before any control had it as its usual one.
        for (auto later = static_cast<std::size_t>(Control::use_second); later < usual.size(); ++later) {
            if (std::ranges::count(binding.keys, usual[later].key) > 0) {
                std::erase(bound.keys_[later], usual[later].key);
            }
        }
    }
    for (const auto& [control, keys] : bindings) {
        for (const std::string& key : keys) {
            if (!can_be_bound(key)) {
                return Clash{control, key + " is not a key that can be bound"};
            }
            if (const auto holder = bound.control_of(key)) {
                return Clash{control, key + " is already the key for " + std::string(name_of(*holder)), holder};
            }
            bound.keys_[static_cast<std::size_t>(control)].push_back(key);
        }
    }
    *this = std::move(bound);
    return std::nullopt;
}

void KeyTable::unbind(const std::string& key) {
    for (Keys& keys : keys_) {
        std::erase(keys, key);
    }
}

}  // namespace trowel
