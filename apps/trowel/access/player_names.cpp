#include "access/player_names.hpp"

#include "base/text.hpp"

#include <trowel/world/part.hpp>

#include <utf8proc.h>

#include <array>
#include <memory>
#include <vector>

namespace trowel::app {
namespace {

constexpr std::size_t most_characters = 32;

struct Span {
    utf8proc_int32_t first;
    utf8proc_int32_t last;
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

const utf8proc_uint8_t* bytes_of(std::string_view text) {
    return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

/// A byte that is not UTF-8 comes as a zero.
std::vector<utf8proc_int32_t> characters_of(std::string_view text) {
    std::vector<utf8proc_int32_t> characters;
    while (!text.empty()) {
        utf8proc_int32_t code = 0;
        const utf8proc_ssize_t length = utf8proc_iterate(bytes_of(text), std::ssize(text), &code);
        characters.push_back(length > 0 ? code : 0);
        text.remove_prefix(length > 0 ? static_cast<std::size_t>(length) : 1);
    }
    return characters;
}

bool is_forbidden(utf8proc_int32_t code) {
    return std::ranges::any_of(forbidden, [&](const Span& span) { return code >= span.first && code <= span.last; });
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
    const std::vector<utf8proc_int32_t> characters = characters_of(name);
    if (std::ranges::any_of(characters, is_forbidden)) {
        return "A name cannot hold line breaks or hidden characters.";
    }
    if (likeness_of(name).empty()) {
        return "A name needs at least one letter.";
    }
    if (characters.size() > most_characters || name.size() > max_name_bytes) {
        return "That name is too long. It can have 32 letters, or 25 emoji.";
    }
    return std::nullopt;
}

std::string likeness_of(std::string_view name) {
    const std::string terminated(name);
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> plain(utf8proc_NFKC_Casefold(bytes_of(terminated)),
                                                                   std::free);
    return folded(plain ? reinterpret_cast<const char*>(plain.get()) : name);
}

}  // namespace trowel::app
