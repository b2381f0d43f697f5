#pragma once

#include "roblox/document.hpp"

#include <array>

namespace trowel::roblox {

/// What the instances of a class are to us.
enum class Kind : std::uint8_t {
    part,
    mesh,  ///< It changes how its parent is drawn.
    model,
    terrain,
    flag,
    unseen,  ///< Nobody would miss it, as a camera.
    script,
    decal,
    light,
    surface_gui,
    frame,  ///< It holds other parts of a user interface.
    label,
    attachment,
    folder,
    joint,
    other,
};

[[nodiscard]] Kind kind_of(std::string_view class_name);
/// In an account of what was left out. It is empty for a kind that goes by its class there.
[[nodiscard]] std::string_view noun_for(Kind kind);

/// What gives a part its shape.
enum class Form : std::uint8_t {
    by_property,  ///< Its `shape` property says.
    by_class,
    opaque,  ///< A mesh or a union, which the file does not describe.
};

struct PartClass {
    std::string_view name;
    Form form;
    Shape shape = Shape::block;
};

/// Each would have studs or inlets, were it not written as smooth.
inline constexpr std::array<std::string_view, 2> studded_surfaces{"TopSurface", "BottomSurface"};

/// Null for a class that is no part's.
[[nodiscard]] const PartClass* find_part_class(std::string_view name);
/// The class to write a part of this shape as.
[[nodiscard]] std::string_view class_for(Shape shape);

}  // namespace trowel::roblox
