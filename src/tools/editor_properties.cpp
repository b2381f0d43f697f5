#include <trowel/tools/editor.hpp>

// The selection's properties, as a panel reads and sets them.
namespace trowel {
namespace {

/// Nothing unless all three angles are there.
std::optional<Vec3> angles_in(const Properties& properties) {
    const auto found = properties.find("orientation");
    const auto* angles = found != properties.end() ? std::get_if<Triple>(&found->second) : nullptr;
    if (angles == nullptr) {
        return std::nullopt;
    }
    const auto& [x, y, z] = *angles;
    return x && y && z ? std::optional(Vec3{*x, *y, *z}) : std::nullopt;
}

bool is_same_rotation(const Vec3& angles, const Vec3& other_angles) {
    // Wide enough for angles that have been rounded to be read.
    constexpr double tolerance = 1e-4;
    const Mat3 difference = Rotation::from_angles(angles).matrix() - Rotation::from_angles(other_angles).matrix();
    return glm::length(difference[0]) + glm::length(difference[1]) < tolerance;
}

/// A ball fills only part of a box that is no cube, and a player should read the size that shows.
Triple common_filled_size(const World& world, std::span<const ObjectId> ids) {
    std::optional<Triple> common;
    for (const ObjectId id : ids) {
        if (const std::optional<Solid> solid = world.solid(id)) {
            const Vec3 size = filled_size(*solid);
            Triple own{size.x, size.y, size.z};
            for (std::size_t axis = 0; common && axis < own.size(); ++axis) {
                own[axis] = own[axis] == (*common)[axis] ? own[axis] : std::nullopt;
            }
            common = own;
        }
    }
    return common.value_or(Triple());
}

}  // namespace

Properties Editor::properties() const {
    Properties common = common_properties(world(), selection_.ids());
    if (const Triple size = common_filled_size(world(), selection_.ids()); size != Triple()) {
        common["size"] = size;
    } else {
        common.erase("size");
    }
    // Past 90 degrees about x, the usual angles for a rotation jump by half a turn about y and z.
    if (const std::optional<Vec3> angles = angles_in(common);
        angles && set_angles_ && is_same_rotation(*angles, *set_angles_)) {
        common["orientation"] = Triple{set_angles_->x, set_angles_->y, set_angles_->z};
    }
    return common;
}

Properties Editor::with_whole_orientation(Properties properties) const {
    const auto found = properties.find("orientation");
    auto* angles = found != properties.end() ? std::get_if<Triple>(&found->second) : nullptr;
    if (const std::optional<Vec3> shown = angles != nullptr ? angles_in(this->properties()) : std::nullopt) {
        for (int axis = 0; axis < 3; ++axis) {
            std::optional<double>& angle = (*angles)[static_cast<std::size_t>(axis)];
            angle = std::remainder(angle.value_or((*shown)[axis]), 360);
        }
    }
    return properties;
}

std::optional<Refusal> Editor::set_properties(Properties properties) {
    properties = with_whole_orientation(std::move(properties));
    const std::optional<Vec3> angles = angles_in(properties);
    const std::optional<Refusal> refusal = submit(SetProperties{selection_.ids(), std::move(properties)});
    set_angles_ = angles && !refusal ? angles : set_angles_;
    return refusal;
}

void Editor::suggest_properties(Properties properties) {
    suggest(SetProperties{selection_.ids(), with_whole_orientation(std::move(properties))});
}

std::optional<Refusal> Editor::finish_writing(const std::optional<std::string>& text) {
    const bool writes = text && writing() != ObjectId::none;
    const std::optional<Refusal> refusal =
        writes ? submit(SetProperties{{writing_}, {{"sign.text", *text}}}) : std::nullopt;
    writing_ = refusal ? writing_ : ObjectId::none;
    return refusal;
}

}  // namespace trowel
