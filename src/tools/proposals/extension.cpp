#include "tools/proposals/proposal.hpp"
#include "world/id_lists.hpp"

#include <utility>

namespace trowel {
namespace {

constexpr double edge_pixels = 8;

/// Close to an edge of a block, the hit goes to the face beyond it if that is turned away, and so cannot be pointed at.
Hit past_near_edge(Hit hit, const Solid& solid, const View& view, const Pixel& pixel) {
    if (solid.shape != Shape::block) {
        return hit;
    }
    const Vec3 sight = view.ray_through(pixel).direction;
    const FaceRectangle face = box_face_of(solid, face_toward(solid, hit.normal));
    for (const Vec3& to_edge : {face.to_right, -face.to_right, face.to_top, -face.to_top}) {
        const double share_left = 1 - glm::dot(hit.point - face.center, to_edge) / glm::dot(to_edge, to_edge);
        const Vec3 on_edge = hit.point + to_edge * share_left;
        const std::optional<Pixel> edge = view.pixel_of(on_edge);
        // The middle of a thin face stays its own.
        if (glm::dot(to_edge, sight) > 0 && share_left < 0.4 && edge && glm::distance(*edge, pixel) < edge_pixels) {
            hit.point = on_edge;
            hit.normal = glm::normalize(to_edge);
            break;
        }
    }
    return hit;
}

/// The first click picks the face that moves, and the second the surface whose plane it is to meet.
class Extension final : public Proposal {
public:
    explicit Extension(const Editor& editor) : editor_(editor) {}

    bool follow(const std::optional<Pixel>& pixel) override {
        if (!editor_.world().solid(picked_.id)) {
            picked_ = {};
        }
        hit_ = pixel ? editor_.aim(*pixel) : std::nullopt;
        if (const auto solid = hit_ ? editor_.world().solid(hit_->object) : std::nullopt; solid && hit_ && pixel) {
            hit_ = past_near_edge(*hit_, *solid, editor_.sight().view, *pixel);
        }
        const PickedFace pointed = face_at(hit_);
        const Guides guides{.picked_face = corners_of(picked_, box_face_of),
                            .pointed_face = corners_of(pointed, picked_.id != ObjectId::none ? face_of : box_face_of)};

        const std::optional<Command> extend = command();
        std::shared_ptr<const Build> build = extend ? objects_after(editor_, *extend, {picked_.id}) : nullptr;
        const bool is_same_build = build && build_ ? *build == *build_ : build == build_;
        build_ = is_same_build ? build_ : std::move(build);
        return std::exchange(guides_, guides) != guides || !is_same_build;
    }

    [[nodiscard]] std::optional<Command> command() const override {
        const std::optional<Solid> solid = editor_.world().solid(picked_.id);
        if (!solid || !hit_ || hit_->object == picked_.id) {
            return std::nullopt;
        }
        return Extend{picked_.id, box_face_of(*solid, picked_.face).normal, hit_->point, hit_->normal,
                      editor_.settings().closes_gaps ? ExtendUntil::last : ExtendUntil::first};
    }

    [[nodiscard]] Preview preview() const override {
        return {.ghost = build_ ? std::optional(Ghost{build_}) : std::nullopt, .guides = guides_};
    }

    [[nodiscard]] std::size_t size() const override { return 1; }

    bool pick() override {
        if (command()) {
            return false;
        }
        const PickedFace pointed = face_at(hit_);
        picked_ = editor_.sight().locked.contains(editor_.world(), pointed.id) ? PickedFace() : pointed;
        return true;
    }

    bool unpick() override { return std::exchange(picked_, {}).id != ObjectId::none; }

    void rename(const IdRange& provisional, const IdRange& confirmed) override {
        picked_.id = renamed(picked_.id, provisional, confirmed);
    }

private:
    struct PickedFace {
        ObjectId id = ObjectId::none;
        PartFace face = PartFace::front;
    };

    [[nodiscard]] PickedFace face_at(const std::optional<Hit>& hit) const {
        const std::optional<Solid> solid = hit ? editor_.world().solid(hit->object) : std::nullopt;
        return hit && solid ? PickedFace{hit->object, face_toward(*solid, hit->normal)} : PickedFace();
    }

    [[nodiscard]] std::vector<Vec3> corners_of(const PickedFace& picked,
                                               FaceRectangle (*rectangle_of)(const Solid&, PartFace)) const {
        const std::optional<Solid> solid = editor_.world().solid(picked.id);
        if (!solid) {
            return {};
        }
        const auto [center, normal, right, top] = rectangle_of(*solid, picked.face);
        return {center - right - top, center + right - top, center + right + top, center - right + top};
    }

    const Editor& editor_;
    PickedFace picked_;
    std::optional<Hit> hit_;
    Guides guides_;
    std::shared_ptr<const Build> build_;
};

}  // namespace

std::unique_ptr<Proposal> propose_extension(const Editor& editor) {
    return std::make_unique<Extension>(editor);
}

}  // namespace trowel
