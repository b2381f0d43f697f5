#include <trowel/world/part.hpp>

#include <glm/vector_relational.hpp>

namespace trowel {
namespace {

bool is_share(double value) {
    return value >= 0 && value <= 1;
}

bool is_between(const Vec3& vector, double low, double high) {
    return glm::all(glm::greaterThanEqual(vector, Vec3(low))) && glm::all(glm::lessThanEqual(vector, Vec3(high)));
}

}  // namespace

bool is_within_limits(const Vec3& position) {
    return is_between(position, -max_coordinate, max_coordinate);
}

std::optional<std::string_view> find_flaw(const Part& part) {
    if (!is_finite(part.solid.position)) {
        return "A position must be finite";
    }
    if (!is_between(part.solid.size, min_part_size, max_part_size)) {
        return "A size must be from 0.001 to 2048";
    }
    if (static_cast<int>(part.solid.shape) >= shape_count) {
        return "No such shape";
    }
    if (static_cast<int>(part.material) >= material_count) {
        return "No such material";
    }
    if (!is_share(part.transparency)) {
        return "Transparency must be from 0 to 1";
    }
    if (!is_share(part.reflectance)) {
        return "Reflectance must be from 0 to 1";
    }
    if (part.name.size() > max_name_bytes) {
        return "That name is too long. It may have up to 100 plain letters";
    }
    return std::nullopt;
}

}  // namespace trowel
