#include "roblox/child_properties.hpp"

#include "roblox/classes.hpp"

namespace trowel::roblox {

std::vector<ChildProperty> child_properties_of(std::string_view class_name, const Instance& instance) {
    constexpr std::uint32_t sized_by_studs = 1;
    switch (kind_of(class_name)) {
    case Kind::flag:
        return {{"Value", instance.value}};
    case Kind::light: {
        std::vector<ChildProperty> properties{{"Color", instance.alias_color.value_or(Color())},
                                              {"Range", instance.range.value_or(0.0F)},
                                              {"Brightness", instance.brightness},
                                              {"Shadows", false}};
        if (class_name != "PointLight") {
            properties.insert(properties.end(), {{"Angle", instance.angle}, {"Face", instance.face}});
        }
        return properties;
    }
    case Kind::surface_gui:
        return {{"Face", instance.face},
                {"SizingMode", sized_by_studs},
                {"PixelsPerStud", 50.0F},
                {"LightInfluence", 1.0F}};
    case Kind::label:
        return {{"Text", std::string_view(instance.text)},
                {"TextColor3", instance.color.value_or(Color())},
                {"TextScaled", true},
                {"TextWrapped", true},
                {"BackgroundTransparency", 1.0F},
                {"Size", WholeSize()}};
    default:
        return {};
    }
}

}  // namespace trowel::roblox
