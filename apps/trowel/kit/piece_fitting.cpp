#include "kit/piece_fitting.hpp"

#include "kit/collider_fitting.hpp"

#include <trowel/geometry/ray_cast.hpp>

#include <algorithm>

namespace trowel::app {
namespace {

constexpr std::size_t most_shapes_of_leaf = 2;

std::span<const Triangle> triangles_below(const ModelNode& node, const ModelFile& file) {
    return std::span(file.triangles).subspan(node.first_triangle, node.triangle_count);
}

/// The level axis along which a panel runs.
int long_axis_of(const Bounds& bounds) {
    return bounds.size().x > bounds.size().z ? 0 : 2;
}

bool is_upright_panel(const Bounds& bounds) {
    const Vec3 size = bounds.size();
    const int along = long_axis_of(bounds);
    return size[2 - along] < 0.45 * size[along] && size.y > 0.5 * size[along] && size.y < 4 * size[along];
}

bool is_at_one_end(const Vec3& point, const Bounds& panel) {
    const int along = long_axis_of(panel);
    const double from_middle = std::abs(point[along] - panel.center()[along]) / panel.size()[along];
    return from_middle > 0.35 && from_middle < 0.6 &&
           std::abs(point[2 - along] - panel.center()[2 - along]) < panel.size()[2 - along];
}

/// A door is an upright panel that reaches the floor within its frame. It turns about its origin, or is named as one.
const ModelNode* find_leaf(const ModelFile& file) {
    const Bounds whole = bounds_of(file.triangles);
    const auto is_leaf = [&](const ModelNode& node) {
        if (node.triangle_count == 0 || node.triangle_count == file.triangles.size() ||
            node.name.size() > max_name_bytes || node.name.empty() ||
            std::ranges::count(file.nodes, node.name, &ModelNode::name) > 1) {
            return false;
        }
        const Bounds panel = bounds_of(triangles_below(node, file));
        const int along = long_axis_of(panel);
        return is_upright_panel(panel) && panel.low.y < whole.low.y + 0.15 * whole.size().y &&
               panel.size().y > 0.4 * whole.size().y && panel.size()[along] < 0.97 * whole.size()[along] &&
               (is_at_one_end(node.origin, panel) || Words(node.name).has({"door", "gate"}));
    };
    const auto found = std::ranges::find_if(file.nodes, is_leaf);
    return found != file.nodes.end() ? &*found : nullptr;
}

/// At its origin if that is at one end. Otherwise it is set in by half the panel's thickness, so as to clear the frame.
Vec3 hinge_of(const Bounds& panel, const Vec3& origin) {
    const int along = long_axis_of(panel);
    Vec3 point = panel.center();
    point[along] = panel.low[along] + panel.size()[2 - along] / 2;
    return (is_at_one_end(origin, panel) ? origin : point) * Vec3{1, 0, 1};
}

void fit_frame_and_leaf(const ModelFile& file, const ModelNode& node, double finest, PieceKind& kind) {
    const std::span<const Triangle> leaf = triangles_below(node, file);
    std::vector<Triangle> frame = file.triangles;
    const auto first = frame.begin() + static_cast<std::ptrdiff_t>(node.first_triangle);
    frame.erase(first, first + std::ssize(leaf));
    kind.collider = fit_collider(frame, {most_fitted_shapes - most_shapes_of_leaf, finest});
    kind.hinge = Hinge{hinge_of(bounds_of(leaf), node.origin), kind.collider.size()};
    std::ranges::copy(fit_collider(leaf, {most_shapes_of_leaf, finest}), std::back_inserter(kind.collider));
}

}  // namespace

void fit_piece(ModelFile file, const Words& words, const KitMeasures& measures, PieceGuess& guess) {
    PieceKind& kind = guess.kind;
    Model fit = kind.model.value_or(Model());
    fit_to_piece(file, fit);
    const double finest = std::max(measures.cell_size / 400, 2 * min_part_size);
    const bool may_have_door = kind.form.slot == SlotKind::wall || names_wall(words) || words.has({"door", "gate"});
    if (const ModelNode* leaf = may_have_door ? find_leaf(file) : nullptr) {
        fit_frame_and_leaf(file, *leaf, finest, kind);
        fit.swinging_node = leaf->name;
        kind.model = fit;
        return;
    }
    const Bounds bounds = bounds_of(file.triangles);
    if (kind.form.slot == SlotKind::free && words.has({"door"}) && !names_wall(words) && is_upright_panel(bounds)) {
        kind.collider = fit_collider(file.triangles, {most_shapes_of_leaf, finest});
        kind.hinge = Hinge{hinge_of(bounds, fit.offset)};
        // Its corner sweeps into the frame that it is put in.
        kind.overlap = std::min(bounds.size().x, bounds.size().z) * 0.6;
        guess.doubts.emplace_back("is a door without a frame, so it is a free piece that swings");
        return;
    }
    FitOptions options{most_fitted_shapes, finest};
    // Nobody walks through a prop, and a room has many.
    options.least_gain *= kind.form.slot == SlotKind::free ? 2.5 : 1;
    kind.collider = fit_collider(file.triangles, options);
}

double highest_step_of(std::span<const Solid> collider) {
    constexpr int samples = 200;
    Bounds bounds;
    for (const Solid& solid : collider) {
        bounds.include(trowel::bounds_of(solid));
    }
    double height = 0;
    double highest = 0;
    for (int sample = 0; sample < samples; ++sample) {
        const Ray ray{
            {bounds.center().x, bounds.high.y + 1, glm::mix(bounds.high.z, bounds.low.z, (sample + 0.5) / samples)},
            -up};
        double top = height;
        for (const Solid& solid : collider) {
            const std::optional<SurfaceHit> hit = cast_ray(ray, unlimited, solid);
            top = hit ? std::max(top, ray.at(hit->distance).y) : top;
        }
        highest = std::max(highest, top - height);
        height = top;
    }
    return highest;
}

}  // namespace trowel::app
