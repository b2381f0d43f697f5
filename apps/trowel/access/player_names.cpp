#include "access/player_names.hpp"

#include "world/text.hpp"

#include <trowel/world/part.hpp>

#include <array>
#include <bit>
#include <vector>

namespace trowel::app {
namespace {

constexpr std::size_t most_characters = 32;

struct Span {
    char32_t first;
    char32_t last;
};

/// Controls, what breaks a line or turns the text round, and blanks that could pass for a space or for nothing.
constexpr auto forbidden = std::to_array<Span>({{0x00, 0x1F},
                                                {0x7F, 0xA0},
                                                {0xAD, 0xAD},
                                                {0x61C, 0x61C},
                                                {0x115F, 0x1160},
                                                {0x2000, 0x200B},
                                                {0x200E, 0x200F},
                                                {0x2028, 0x202F},
                                                {0x205F, 0x206F},
                                                {0x2800, 0x2800},
                                                {0x3164, 0x3164},
                                                {0xFEFF, 0xFEFF}});

/// Joiners and variation selectors, which emoji and some scripts need, and the wide space.
constexpr auto unseen = std::to_array<Span>({{0x200C, 0x200D}, {0x3000, 0x3000}, {0xFE00, 0xFE0F}});

struct Character {
    char32_t code;
    std::string bytes;

    template <std::size_t count>
    [[nodiscard]] bool is_in(const std::array<Span, count>& spans) const {
        return std::ranges::any_of(spans, [&](const Span& span) { return code >= span.first && code <= span.last; });
    }
};

std::vector<Character> characters_of(std::string_view text) {
    std::vector<Character> characters;
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        if (continues_character(letter) && !characters.empty()) {
            characters.back().code = (characters.back().code << 6U) | (byte & 0x3FU);
            characters.back().bytes += letter;
        } else {
            characters.push_back({byte & (0x7FU >> std::countl_one(byte)), {letter}});
        }
    }
    return characters;
}

}  // namespace

std::string tidied_name(std::string_view typed) {
    std::string name;
    for (const char letter : typed) {
        if (letter != ' ' || (!name.empty() && name.back() != ' ')) {
            name += letter;
        }
    }
    return name.ends_with(' ') ? name.substr(0, name.size() - 1) : name;
}

std::optional<std::string> find_name_flaw(std::string_view name) {
    const std::vector<Character> characters = characters_of(name);
    if (std::ranges::any_of(characters, [](const Character& each) { return each.is_in(forbidden); })) {
        return "A name cannot hold line breaks or hidden characters.";
    }
    if (likeness_of(name).empty()) {
        return "A name needs at least one letter.";
    }
    if (characters.size() > most_characters || name.size() > max_name_bytes) {
        return "That name is too long. It can have 32 letters.";
    }
    return std::nullopt;
}

std::string likeness_of(std::string_view name) {
    std::string shown;
    for (const Character& character : characters_of(name)) {
        shown += character.is_in(unseen) ? "" : character.bytes;
    }
    return folded(shown);
}

}  // namespace trowel::app
