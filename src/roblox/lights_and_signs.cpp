#include "roblox/lights_and_signs.hpp"

#include "base/text.hpp"

#include <array>
#include <ranges>

namespace trowel::roblox {
namespace {

/// Roblox's default for a label's text.
constexpr Color label_color = Color::from_rgb(0x1B2A35);

/// Not a number counts as zero.
double clamped(float value, double highest) {
    // Somebody who typed 0.3 gets 0.3 back, and not what a float made of it.
    return value > 0 ? std::nearbyint(std::min<double>(value, highest) * 1e4) / 1e4 : 0;
}

PartFace face_in_part(std::uint32_t face, const Instance& holder, const Part& part) {
    const int number = static_cast<int>(std::min(face, 5U));
    return face_toward(part.solid, Vec3(holder.axes[number % 3]) * (number < 3 ? 1.0 : -1.0));
}

Light light_from(const Instance& instance, std::string_view class_name, PartFace face) {
    const bool is_point = class_name == "PointLight";
    return {.color = instance.alias_color.value_or(Light().color),
            .range = clamped(instance.range.value_or(is_point ? 8.0F : 16.0F), max_light_range),
            .brightness = clamped(instance.brightness, max_light_brightness),
            // An angle of 0 would make a point light of it.
            .angle = is_point ? 0 : std::max(clamped(instance.angle, 180), 1.0),
            .face = is_point ? Light().face : face,
            .is_surface = class_name == "SurfaceLight"};
}

/// The part's own lights, and those on its attachments.
std::vector<std::uint32_t> lights_within(const Families& families, std::uint32_t index) {
    std::vector<std::uint32_t> lights;
    const auto is_light = [&](std::uint32_t child) { return families.kind_at(child) == Kind::light; };
    for (const std::uint32_t child : families.children_of(index)) {
        const bool is_attachment = families.kind_at(child) == Kind::attachment;
        std::ranges::copy_if(is_attachment ? families.children_of(child) : Indexes(&child, 1),
                             std::back_inserter(lights), is_light);
    }
    return lights;
}

void take_light(const Families& families, std::uint32_t index, Part& part, std::vector<bool>& taken,
                ConversionReport& report) {
    std::optional<Light> strongest;
    std::uint32_t chosen = 0;
    for (const std::uint32_t each : lights_within(families, index)) {
        taken[each] = true;
        const Instance& instance = families.at(each);
        if (!instance.is_enabled || strongest) {
            report.note(instance.is_enabled ? "left out, since a part has only one" : "left out for being off",
                        "light");
        }
        const Light light =
            light_from(instance, families.class_at(each), face_in_part(instance.face, families.at(index), part));
        if (instance.is_enabled &&
            (!strongest || light.range * light.brightness > strongest->range * strongest->brightness)) {
            strongest = light;
            chosen = each;
        }
    }
    if (!strongest) {
        return;
    }
    set_light(part, strongest);
    if (families.at(chosen).parent != index) {
        report.note("moved from an attachment to its part", "light");
    }
    if (families.at(chosen).has_shadows) {
        report.note("kept without shadows", "light");
    }
}

/// The words of rich text, without its tags.
std::string without_markup(std::string_view text) {
    constexpr auto replacements = std::to_array<std::pair<std::string_view, char>>({{"&lt;", '<'},
                                                                                    {"&gt;", '>'},
                                                                                    {"&amp;", '&'},
                                                                                    {"&quot;", '"'},
                                                                                    {"&apos;", '\''},
                                                                                    {"<br/>", '\n'},
                                                                                    {"<br />", '\n'}});
    std::string plain;
    while (!text.empty()) {
        const auto known =
            std::ranges::find_if(replacements, [&](const auto& each) { return text.starts_with(each.first); });
        const std::size_t tag_end = text.front() == '<' ? text.find('>') : std::string_view::npos;
        if (known == replacements.end() && tag_end != std::string_view::npos) {
            text.remove_prefix(tag_end + 1);
        } else {
            plain += known != replacements.end() ? known->second : text.front();
            text.remove_prefix(known != replacements.end() ? known->first.size() : 1);
        }
    }
    return plain;
}

/// The visible labels that say something, in the order in which Studio lists them.
std::vector<std::uint32_t> labels_within(const Families& families, std::uint32_t gui) {
    std::vector<std::uint32_t> labels;
    for (std::vector pending{gui}; !pending.empty();) {
        const std::uint32_t index = pending.back();
        pending.pop_back();
        const Kind kind = families.kind_at(index);
        if (!families.at(index).is_enabled || (index != gui && kind != Kind::frame && kind != Kind::label)) {
            continue;
        }
        if (kind == Kind::label && !families.at(index).text.empty()) {
            labels.push_back(index);
        }
        std::ranges::reverse_copy(families.children_of(index), std::back_inserter(pending));
    }
    return labels;
}

/// Each label is a line of its own.
std::string text_of_labels(const Families& families, Indexes labels, ConversionReport& report) {
    std::string text;
    for (const std::uint32_t index : labels.first(std::min(labels.size(), max_sign_characters))) {
        const Instance& label = families.at(index);
        text += (text.empty() ? "" : "\n") + (label.is_rich_text ? without_markup(label.text) : label.text);
    }
    const std::string_view kept = first_characters(text, max_sign_characters);
    if (kept.size() < text.size()) {
        report.note("cut to 200 characters", "sign");
    }
    return std::string(kept);
}

void take_sign(const Families& families, std::uint32_t index, Part& part, std::vector<bool>& taken,
               ConversionReport& report) {
    for (const std::uint32_t gui : families.children_of(index)) {
        const std::vector<std::uint32_t> labels =
            families.kind_at(gui) == Kind::surface_gui ? labels_within(families, gui) : std::vector<std::uint32_t>();
        if (labels.empty()) {
            continue;
        }
        taken[gui] = true;
        std::ranges::for_each(labels, [&](std::uint32_t label) { taken[label] = true; });
        if (sign_of(part)) {
            report.note("left out, since a part has only one", "sign");
            continue;
        }
        const Instance& first = families.at(labels.front());
        set_sign(part, Sign{text_of_labels(families, labels, report),
                            face_in_part(families.at(gui).face, families.at(index), part),
                            first.color.value_or(label_color)});
        if (families.at(gui).name != sign_name) {
            report.note("kept as plain text, without font, layout or background", "sign");
        }
    }
}

}  // namespace

void take_light_and_sign(const Families& families, std::uint32_t index, Part& part, std::vector<bool>& taken,
                         ConversionReport& report) {
    take_light(families, index, part, taken, report);
    take_sign(families, index, part, taken, report);
}

std::string_view class_for(const Light& light) {
    if (!light.is_spot()) {
        return "PointLight";
    }
    return light.is_surface ? "SurfaceLight" : "SpotLight";
}

Instance instance_of(const Light& light) {
    Instance instance;
    instance.alias_color = light.color;
    instance.range = static_cast<float>(light.range);
    instance.brightness = static_cast<float>(light.brightness);
    instance.angle = static_cast<float>(light.angle);
    instance.face = static_cast<std::uint32_t>(light.face);
    return instance;
}

}  // namespace trowel::roblox
