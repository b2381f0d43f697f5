#include "geometry/axes.hpp"
#include "tools/level_planes.hpp"
#include "tools/proposals/proposal.hpp"

#include <trowel/tools/ghost.hpp>

#include <utility>

namespace trowel {
namespace {

class NewPart final : public Proposal {
public:
    explicit NewPart(const Editor& editor) : editor_(editor) {}

    bool follow(const std::optional<Pixel>& /*pixel*/) override {
        const std::optional<Sightline> line = editor_.aimed_line();
        const std::optional<Hit> hit =
            line ? stopped_by_sea(Sight::aim_along(editor_.world(), *line), line->ray, line->length,
                                  editor_.session().rules().game.ground.sea_level)
                 : std::nullopt;
        if (!hit) {
            return std::exchange(build_, nullptr) != nullptr;
        }
        Part part = editor_.settings().part;
        part.solid = place_ghost(part.solid, *hit, editor_.settings().build_increment, facing_);
        last_rotation_ = part.solid.rotation;
        if (build_ && std::get<Part>(build_->front()) == part) {
            return false;
        }
        build_ = std::make_shared<Build>(1, std::move(part));
        return true;
    }

    [[nodiscard]] std::optional<Command> command() const override {
        return build_ ? std::optional<Command>(PlaceParts{{std::get<Part>(build_->front())}}) : std::nullopt;
    }

    [[nodiscard]] Preview preview() const override { return build_ ? Preview{Ghost{build_}} : Preview(); }
    [[nodiscard]] std::size_t size() const override { return 1; }

    Result<Vec3> turn(const Vec3& axis) override {
        const Vec3 own_axis = nearest_axis(last_rotation_.matrix(), axis);
        last_rotation_ = Rotation::about(own_axis, 90) * last_rotation_;
        facing_ = last_rotation_;
        return own_axis;
    }

private:
    const Editor& editor_;
    std::shared_ptr<const Build> build_;
    Rotation last_rotation_;
    /// In the world, not the target's frame, or a turned part built on its like would be turned twice.
    std::optional<Rotation> facing_;
};

}  // namespace

std::unique_ptr<Proposal> propose_part(const Editor& editor) {
    return std::make_unique<NewPart>(editor);
}

}  // namespace trowel
