#include "roblox/document.hpp"

#include "base/text.hpp"
#include "roblox/utf8.hpp"

namespace trowel::roblox {

void Instance::set_name(std::string_view bytes) {
    name = as_utf8(shortened(bytes, max_name_bytes + max_character_bytes));
}

void Instance::set_text(std::string_view bytes) {
    // With room for the tags of rich text.
    constexpr std::size_t most_bytes = 4096;
    text = as_utf8(shortened(bytes, most_bytes));
}

void Instance::note_surface(unsigned which, std::uint32_t type) {
    constexpr std::uint32_t smooth = 0;
    constexpr std::uint32_t smooth_without_outlines = 10;
    const auto bit = static_cast<std::uint8_t>(1U << which);
    given_faces |= bit;
    studded_faces |= type != smooth && type != smooth_without_outlines ? bit : std::uint8_t{0};
}

Color color_of_fractions(const glm::vec3& channels) {
    const bool is_in_bytes = glm::trunc(channels) == channels && std::max({channels.x, channels.y, channels.z}) > 1;
    const auto byte_of = [&](float channel) {
        const float scaled = is_in_bytes ? channel : channel * 255;
        return static_cast<std::uint8_t>(scaled > 0 ? std::lround(std::min(scaled, 255.0F)) : 0);
    };
    return {byte_of(channels.x), byte_of(channels.y), byte_of(channels.z)};
}

std::uint32_t Document::add(std::string_view class_name, std::uint32_t parent) {
    auto known = class_indexes_.find(class_name);
    if (known == class_indexes_.end()) {
        known = class_indexes_.emplace(class_name, static_cast<std::uint32_t>(class_names.size())).first;
        class_names.emplace_back(class_name);
    }
    const auto index = static_cast<std::uint32_t>(instances.size());
    Instance& instance = instances.emplace_back();
    instance.class_index = known->second;
    instance.parent = parent;
    instance.rank = index;
    return index;
}

}  // namespace trowel::roblox
