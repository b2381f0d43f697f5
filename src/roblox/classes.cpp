#include "roblox/classes.hpp"

#include <algorithm>
#include <array>

namespace trowel::roblox {
namespace {

constexpr auto part_classes = std::to_array<PartClass>({
    {"Part", Form::by_property},
    {"SpawnLocation", Form::by_property},
    {"Seat", Form::by_property},
    {"FlagStand", Form::by_property},
    {"SkateboardPlatform", Form::by_property},
    {"Platform", Form::by_property},
    {"WedgePart", Form::by_class, Shape::wedge},
    {"CornerWedgePart", Form::by_class, Shape::corner_wedge},
    {"TrussPart", Form::by_class, Shape::truss},
    {"VehicleSeat", Form::by_class},
    {"MeshPart", Form::opaque},
    {"UnionOperation", Form::opaque},
    {"IntersectOperation", Form::opaque},
    {"NegateOperation", Form::opaque},
    {"PartOperation", Form::opaque},
});

using NamedKind = std::pair<std::string_view, Kind>;

constexpr auto kinds_by_name = std::to_array<NamedKind>({
    {"SpecialMesh", Kind::mesh}, {"BlockMesh", Kind::mesh},       {"CylinderMesh", Kind::mesh},
    {"FileMesh", Kind::mesh},    {"Model", Kind::model},          {"Terrain", Kind::terrain},
    {"BoolValue", Kind::flag},   {"Folder", Kind::folder},        {"PointLight", Kind::light},
    {"SpotLight", Kind::light},  {"SurfaceLight", Kind::light},   {"SurfaceGui", Kind::surface_gui},
    {"Frame", Kind::frame},      {"ScrollingFrame", Kind::frame}, {"TextLabel", Kind::label},
    {"TextButton", Kind::label}, {"TextBox", Kind::label},        {"Attachment", Kind::attachment},
    {"Camera", Kind::unseen},    {"Decal", Kind::decal},          {"Texture", Kind::decal},
    {"Snap", Kind::joint},       {"Glue", Kind::joint},           {"Motor", Kind::joint},
    {"Motor6D", Kind::joint},    {"Rotate", Kind::joint},         {"RotateP", Kind::joint},
    {"RotateV", Kind::joint},
});

constexpr auto kinds_by_ending = std::to_array<NamedKind>({
    {"Script", Kind::script},

    {"Weld", Kind::joint},
    {"Constraint", Kind::joint},
});

}  // namespace

Kind kind_of(std::string_view class_name) {
    if (find_part_class(class_name) != nullptr) {
        return Kind::part;
    }
    if (const auto named = std::ranges::find(kinds_by_name, class_name, &NamedKind::first);
        named != kinds_by_name.end()) {
        return named->second;
    }
    const auto ending =
        std::ranges::find_if(kinds_by_ending, [&](const NamedKind& kind) { return class_name.ends_with(kind.first); });
    return ending != kinds_by_ending.end() ? ending->second : Kind::other;
}

std::string_view noun_for(Kind kind) {
    switch (kind) {
    case Kind::terrain:
        return "terrain";
    case Kind::script:
        return "script";
    case Kind::decal:
        return "decal";
    case Kind::light:
        return "light";
    case Kind::joint:
        return "joint";
    default:
        return "";
    }
}

const PartClass* find_part_class(std::string_view name) {
    const auto found = std::ranges::find(part_classes, name, &PartClass::name);
    return found != part_classes.end() ? found : nullptr;
}

std::string_view class_for(Shape shape) {
    const auto found = std::ranges::find(part_classes, shape, &PartClass::shape);
    return found != part_classes.end() ? found->name : "Part";
}

}  // namespace trowel::roblox
