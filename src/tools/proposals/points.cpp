#include "tools/proposals/proposal.hpp"
#include "world/quantization.hpp"

#include <algorithm>
#include <array>

// The tools that pick points of what is built: to measure between two, or to put the pivot on one.
namespace trowel {
namespace {

/// The pointer takes a corner or a middle that is within this many pixels.
constexpr double snapping_pixels = 14;

/// The corners of a flat-sided solid, in halves of its size.
std::vector<Vec3> unit_corners_of(Shape shape) {
    std::vector<Vec3> corners{{-1, -1, -1}, {1, -1, -1}, {-1, -1, 1}, {1, -1, 1}};
    for (const Vec3& top : std::array{Vec3{-1, 1, -1}, Vec3{1, 1, -1}, Vec3{-1, 1, 1}, Vec3{1, 1, 1}}) {
        const bool is_cut_away =
            (shape == Shape::wedge && top.z < 0) || (shape == Shape::corner_wedge && top != Vec3{1, 1, -1});
        if (!is_cut_away) {
            corners.push_back(top);
        }
    }
    return corners;
}

/// Of a round solid, the middles of its box's faces. Of any other, the corners of the face that is hit, the points half
/// way between them, and its centre.
std::vector<Vec3> landmarks_of(const Solid& solid, const Hit& hit) {
    std::vector<Vec3> points;
    if (solid.shape == Shape::ball || solid.shape == Shape::cylinder) {
        for (int face = 0; face < 6; ++face) {
            points.push_back(box_face_of(solid, static_cast<PartFace>(face)).center);
        }
        return points;
    }

    for (const Vec3& corner : unit_corners_of(solid.shape)) {
        const Vec3 point = solid.position + solid.rotation.matrix() * (corner * solid.size / 2.0);
        if (std::abs(glm::dot(point - hit.point, hit.normal)) < touch_tolerance) {
            points.push_back(point);
        }
    }
    const std::size_t corner_count = points.size();
    for (std::size_t first = 0; first < corner_count; ++first) {
        for (std::size_t second = 0; second < first; ++second) {
            points.push_back((points[first] + points[second]) / 2.0);
        }
    }
    if (corner_count == 3) {
        points.push_back((points[0] + points[1] + points[2]) / 3.0);
    }
    return points;
}

/// The landmark that shows nearest the pixel, if one is within `pixels`, and otherwise the point that shows there.
std::optional<Vec3> snapped_point(const Editor& editor, const std::optional<Pixel>& pixel, double pixels) {
    const std::optional<Hit> hit = pixel ? editor.aim(*pixel) : std::nullopt;
    if (!hit) {
        return std::nullopt;
    }
    const std::optional<Object> object = editor.world().object(hit->object);
    Vec3 best = hit->point;
    for (const Solid& solid : object ? editor.world().solids_of(*object) : std::vector<Solid>()) {
        for (const Vec3& point : landmarks_of(solid, *hit)) {
            const std::optional<Pixel> shown = editor.sight().view.pixel_of(point);
            if (shown && glm::distance(*shown, *pixel) < pixels) {
                pixels = glm::distance(*shown, *pixel);
                best = point;
            }
        }
    }
    return quantize(best);
}

class PointPicker : public Proposal {
public:
    [[nodiscard]] std::optional<Command> command() const override { return std::nullopt; }
    [[nodiscard]] Preview preview() const override { return {.guides = guides}; }
    [[nodiscard]] std::size_t size() const override { return 0; }

protected:
    Guides guides;
};

class Measure final : public PointPicker {
public:
    explicit Measure(const Editor& editor) : editor_(editor) {}

    bool follow(const std::optional<Pixel>& pixel) override {
        const Guides before = guides;
        guides.point = snapped_point(editor_, pixel, snapping_pixels);
        guides.from = from_;
        guides.to = from_ && !to_ ? guides.point : to_;
        return guides != before;
    }

    /// The second click keeps the readout, and the third starts another.
    bool pick() override {
        if (guides.point && to_) {
            unpick();
        }
        (from_ ? to_ : from_) = guides.point ? guides.point : to_;
        return true;
    }

    bool unpick() override {
        to_.reset();
        return std::exchange(from_, std::nullopt).has_value();
    }

private:
    const Editor& editor_;
    std::optional<Vec3> from_;
    std::optional<Vec3> to_;
};

class PivotChoice final : public PointPicker {
public:
    explicit PivotChoice(const Editor& editor) : editor_(editor) {}

    bool follow(const std::optional<Pixel>& pixel) override {
        const std::optional<Vec3> point = snapped_point(editor_, pixel, unlimited);
        return std::exchange(guides.point, point) != point;
    }

private:
    const Editor& editor_;
};

}  // namespace

std::unique_ptr<Proposal> propose_measure(const Editor& editor) {
    return std::make_unique<Measure>(editor);
}

std::unique_ptr<Proposal> propose_pivot(const Editor& editor) {
    return std::make_unique<PivotChoice>(editor);
}

}  // namespace trowel
