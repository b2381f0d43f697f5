#include "rules/part_change.hpp"
#include "tools/increments.hpp"

#include <trowel/tools/settings.hpp>

namespace trowel {
namespace {

template <class Value>
using Named = std::pair<const char*, Value EditorSettings::*>;

constexpr auto increments = std::to_array<Named<double>>({
    {"build_increment", &EditorSettings::build_increment},
    {"drag_increment", &EditorSettings::drag_increment},
    {"turn_increment", &EditorSettings::turn_increment},
});

constexpr auto switches = std::to_array<Named<bool>>({
    {"local_axes", &EditorSettings::local_axes},
    {"stop_at_contact", &EditorSettings::stop_at_contact},
    {"resize_together", &EditorSettings::resize_together},
    {"paints_color", &EditorSettings::paints_color},
    {"paints_material", &EditorSettings::paints_material},
    {"closes_gaps", &EditorSettings::closes_gaps},
});

/// Moves the table's values out of `values`, where they are of the right kind.
template <class Value, std::size_t count>
void take(const std::array<Named<Value>, count>& table, Properties& values, EditorSettings& settings) {
    for (const auto& [name, member] : table) {
        if (const auto given = values.find(name);
            given != values.end() && std::holds_alternative<Value>(given->second)) {
            settings.*member = std::get<Value>(given->second);
            values.erase(given);
        }
    }
}

}  // namespace

Properties values_of(const EditorSettings& settings) {
    Properties values = properties_of(settings.part);
    const Vec3 size = filled_size(settings.part.solid);
    values["size"] = Triple{size.x, size.y, size.z};
    std::erase_if(values, [](const auto& value) {
        const std::string& name = value.first;
        return name == "position" || name == "orientation" || name.starts_with("light") || name.starts_with("sign");
    });
    for (const auto& [name, member] : increments) {
        values[name] = settings.*member;
    }
    for (const auto& [name, member] : switches) {
        values[name] = settings.*member;
    }
    return values;
}

Result<EditorSettings> with_values(EditorSettings settings, Properties values) {
    take(increments, values, settings);
    take(switches, values, settings);
    const Result<PartChange> change = part_change_of(values);
    if (!change) {
        return change.refusal();
    }
    (*change)(settings.part);
    std::optional<std::string_view> flaw = find_flaw(settings.part);
    for (const auto& entry : increments) {
        flaw = flaw ? flaw : find_increment_flaw(settings.*entry.second);
    }
    return flaw ? Result<EditorSettings>(Refusal(Reason::invalid, *flaw)) : std::move(settings);
}

Properties paint_of(const EditorSettings& settings) {
    Properties paint = properties_of(settings.part);
    std::erase_if(paint, [&](const auto& entry) {
        const std::string& name = entry.first;
        const bool is_finish = name == "material" || name == "transparency" || name == "reflectance";
        return name == "color" ? !settings.paints_color : !is_finish || !settings.paints_material;
    });
    return paint;
}

}  // namespace trowel
