#include <trowel/tools/batches.hpp>

#include <glm/gtc/type_ptr.hpp>
#include <glm/mat4x4.hpp>

#include <algorithm>

namespace trowel {
namespace {

constexpr double max_truss_bays = 256;

/// `edges` are the model's three edges as they lie in the world.
Instance instance_of(const Part& part, const Mat3& edges, const Vec3& center) {
    glm::mat4 transform{glm::mat3(edges)};
    transform[3] = glm::vec4(center, 1);
    const glm::vec3 color = glm::vec3(part.color.red, part.color.green, part.color.blue) / 255.0F;
    Instance instance{.transform = {},
                      .color = {color.r, color.g, color.b, static_cast<float>(1 - part.transparency)},
                      .reflectance = static_cast<float>(part.reflectance),
                      .material = static_cast<float>(part.material)};
    std::copy_n(glm::value_ptr(transform), instance.transform.size(), instance.transform.begin());
    return instance;
}

/// The model is one bay, running along y.
void append_bays(const Part& part, Mat3 edges, const Vec3& center, std::vector<Instance>& instances) {
    // Cycling the axes keeps them right-handed.
    while (glm::length(edges[1]) < std::max(glm::length(edges[0]), glm::length(edges[2])) - touch_tolerance) {
        edges = Mat3(edges[1], edges[2], edges[0]);
    }
    const double width = std::max(glm::length(edges[0]), glm::length(edges[2]));
    const double bays = std::clamp(std::round(glm::length(edges[1]) / width), 1.0, max_truss_bays);
    edges[1] /= bays;
    for (int bay = 0; bay < static_cast<int>(bays); ++bay) {
        instances.push_back(instance_of(part, edges, center + edges[1] * (bay - (bays - 1) / 2)));
    }
}

}  // namespace

void append_instances(const Part& part, const Vec3& origin, std::vector<Instance>& instances) {
    const Mat3 axes = part.solid.rotation.matrix();
    const Vec3 size = filled_size(part.solid);
    const Mat3 edges(axes[0] * size.x, axes[1] * size.y, axes[2] * size.z);
    if (part.solid.shape == Shape::truss) {
        append_bays(part, edges, part.solid.position - origin, instances);
    } else {
        instances.push_back(instance_of(part, edges, part.solid.position - origin));
    }
}

}  // namespace trowel
