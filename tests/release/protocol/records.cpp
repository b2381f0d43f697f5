#include "samples.hpp"

namespace trowel::samples {

Rotation rotation() {
    return Rotation::from_quaternion({1, 2, -4, 10}).value_or(Rotation());
}

Motion motion() {
    return {.rotation = rotation(), .pivot = {1, 2, 3}, .offset = {-4, 0.5, 6}};
}

Part part() {
    return {.solid = {Shape::wedge, {1.5, -2.25, 300}, {4, 0.125, 6}, rotation()},
            .material = Material::brick,
            .color = Color::from_rgb(0x123456),
            .transparency = 0.25,
            .reflectance = 0.5,
            .anchored = false,
            .is_protected = true,
            .collides = false,
            .name = "Ramp",
            .placed_by = PlayerId{2},
            .group = GroupId{3},
            .put_at = Spot{{7, 8, 9}, Rotation()},
            .group_path = {{{}, GroupId{3}, "Castle"}, GroupId{5}, "Keep"}};
}

Piece piece() {
    return {.name = "gate",
            .form = {SlotKind::wall, {1, 2, 3}},
            .placement = {{-4, 5, 600}, 3},
            .variant = "red",
            .lift = 0.75,
            .placed_by = PlayerId{2},
            .group = GroupId{4},
            .swing = -1,
            .group_path = {{}, GroupId{4}, "Gate"}};
}

Area area() {
    return {.position = {10, 20, 30},
            .half_size = {4, 5},
            .levels = Levels{-1, 6},
            .access = Access::add_only,
            .owner = PlayerId{2},
            .guests = {PlayerId{3}, PlayerId{7}},
            .marker = ObjectId{9}};
}

std::vector<ObjectId> ids() {
    return {ObjectId{5}, ObjectId{1000}, ObjectId{6}};
}

Writes writes() {
    const Piece stored{.name = "crate",
                       .form = {SlotKind::free},
                       .placement = {.spot = Spot{{1, 2, 3}, Rotation::about(up, 30)}},
                       .storage = PlayerId{2}};
    const Area circle{.radius = 12, .access = Access::closed};
    return {.players = {{PlayerId{2}, Player{"Zoë", Role::owner, {PlayerId{3}}, true}}, {PlayerId{4}, std::nullopt}},
            .parts = {{ObjectId{5}, part()}, {ObjectId{6}, as_put(part())}, {ObjectId{7}, std::nullopt}},
            .pieces = {{ObjectId{9}, piece()}, {ObjectId{10}, stored}, {ObjectId{11}, std::nullopt}},
            .areas = {{ObjectId{12}, area()}, {ObjectId{13}, circle}, {ObjectId{14}, std::nullopt}},
            .traits = {{{Holder::of(PlayerId{2}), "coins"}, Trait{-70, PlayerId{2}}},
                       {{Holder::of(ObjectId{9}), "sign"}, Trait{"Keep out"}},
                       {{Holder(), "season"}, std::nullopt}},
            .blueprints = {{"Porch", Blueprint{PlayerId{2}, {part(), piece()}}}, {"Shed", std::nullopt}}};
}

}  // namespace trowel::samples
