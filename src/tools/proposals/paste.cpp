#include "geometry/axes.hpp"
#include "rules/build_geometry.hpp"
#include "rules/footing.hpp"
#include "tools/proposals/proposal.hpp"

#include <trowel/rules/builds.hpp>
#include <trowel/rules/ready_made_hooks.hpp>
#include <trowel/tools/dragger.hpp>

#include <utility>

namespace trowel {
namespace {

Dragger held_by_its_base(const World& world, const Build& build) {
    return Dragger::carry(world, build, base_of(build, world.grid()));
}

bool has_grounded_pieces(const World& world, const Build& build) {
    return std::ranges::any_of(build, [&](const Object& object) {
        return std::holds_alternative<Piece>(object) && is_grounded(world, std::get<Piece>(object));
    });
}

class Paste final : public Proposal {
public:
    Paste(const Editor& editor, Build build)
        : editor_(editor),
          pixel_(editor.sight().view.size() / 2.0),
          build_(std::make_shared<Build>(std::move(build))),
          dragger_(held_by_its_base(editor.world(), *build_)),
          price_(price_of(editor.session().rules().game.economy, *build_)),
          follows_ground_(build_->size() <= most_judged_while_dragged && has_grounded_pieces(editor.world(), *build_)) {
    }

    bool follow(const std::optional<Pixel>& pixel) override {
        // It stays in view while the pointer is away on a button that turns it, and before a finger has come down.
        pixel_ = pixel.value_or(pixel_);
        const Sightline line = editor_.aimed_line().value_or(editor_.sight().line_through(pixel_));
        const Vec3 offset = dragger_.follow(line.ray, drag_options_of(editor_, line));
        if (std::exchange(offset_, offset) == offset) {
            return false;
        }
        landed_ = follows_ground_ ? landed_copy() : nullptr;
        return true;
    }

    [[nodiscard]] std::optional<Command> command() const override {
        Result<Build> build = shifted();
        return build ? std::optional<Command>(PlaceBuild{std::move(*build)}) : std::nullopt;
    }

    [[nodiscard]] std::optional<Refusal> flaw() const override {
        const Result<Build> build = shifted();
        return build ? std::nullopt : std::optional(build.refusal());
    }

    [[nodiscard]] Preview preview() const override {
        return {landed_ ? Ghost{landed_, Vec3{0}, price_} : Ghost{build_, offset_.value_or(Vec3{0}), price_}};
    }

    [[nodiscard]] std::size_t size() const override { return build_->size(); }

    Result<Vec3> turn(const Vec3& axis) override {
        const Grid& grid = editor_.world().grid();
        const Vec3 world_axis = nearest_axis(Mat3{1}, axis);
        const Motion motion =
            turning_in_place(*build_, Rotation::about(world_axis, 90), editor_.settings().drag_increment, grid);
        const std::optional<Refusal> refusal = replace(moved(*build_, motion, grid.lattice));
        return refusal ? Result<Vec3>(*refusal) : world_axis;
    }

    std::optional<Refusal> mirror(int axis) override {
        const Grid& grid = editor_.world().grid();
        return replace(mirrored(*build_, middle_plane(*build_, axis, grid), grid));
    }

private:
    [[nodiscard]] Result<Build> shifted() const {
        return moved(*build_, {.offset = offset_.value_or(Vec3{0})}, editor_.world().lattice());
    }

    std::optional<Refusal> replace(Result<Build> build) {
        if (!build) {
            return build.refusal();
        }
        build_ = std::make_shared<Build>(std::move(*build));
        dragger_ = held_by_its_base(editor_.world(), *build_);
        offset_.reset();
        return std::nullopt;
    }

    /// With each grounded piece on the ground under it, as it will be placed.
    [[nodiscard]] std::shared_ptr<const Build> landed_copy() const {
        const World& world = editor_.world();
        Result<Build> build = shifted();
        if (!build) {
            return nullptr;
        }
        for (Object& object : *build) {
            if (auto* piece = std::get_if<Piece>(&object); piece != nullptr && is_grounded(world, *piece)) {
                *piece = put_down(world, *piece, at_ground_level(world, piece->form, piece->placement));
            }
        }
        return std::make_shared<Build>(std::move(*build));
    }

    const Editor& editor_;
    Pixel pixel_;
    std::shared_ptr<const Build> build_;
    Dragger dragger_;
    Price price_;
    bool follows_ground_;
    std::optional<Vec3> offset_;
    std::shared_ptr<const Build> landed_;
};

}  // namespace

std::unique_ptr<Proposal> propose_paste(const Editor& editor, Build build) {
    return std::make_unique<Paste>(editor, std::move(build));
}

}  // namespace trowel
