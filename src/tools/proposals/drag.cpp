#include "geometry/axes.hpp"
#include "rules/build_geometry.hpp"
#include "tools/increments.hpp"
#include "tools/proposals/proposal.hpp"
#include "world/id_lists.hpp"
#include "world/quantization.hpp"

#include <trowel/rules/builds.hpp>
#include <trowel/tools/dragger.hpp>

#include <utility>

namespace trowel {
namespace {

/// Halves go toward zero, so that turning back undoes the shift.
double shift_to_step(double length, double increment) {
    return std::copysign(snapped(-std::abs(length), increment), length) - length;
}

class Drag final : public Proposal {
public:
    Drag(const Editor& editor, ObjectId object, const Vec3& point)
        : editor_(editor),
          held_(object),
          held_center_(editor.world().bounds(object).center()),
          grip_(point - held_center_) {}

    bool follow(const std::optional<Pixel>& /*pixel*/) override {
        const std::optional<Sightline> line = editor_.pointer_line();
        if (!line || !dragger_) {
            return false;
        }
        const Vec3 offset = dragger_->follow(line->ray, drag_options_of(editor_, *line));
        return std::exchange(offset_, offset) != offset;
    }

    [[nodiscard]] std::optional<Command> command() const override {
        const bool is_in_place = turn_.rotation == Rotation() && offset_ == Vec3{0};
        return is_in_place ? std::nullopt : std::optional<Command>(Reposition{editor_.selection().ids(), motion()});
    }

    [[nodiscard]] Preview preview() const override { return {.motion = motion()}; }
    [[nodiscard]] std::size_t size() const override { return editor_.selection().ids().size(); }

    Result<Vec3> turn(const Vec3& axis) override {
        const Vec3 world_axis = nearest_axis(Mat3{1}, axis);
        const std::optional<Refusal> refusal = grab(Rotation::about(world_axis, 90) * turn_.rotation);
        return refusal ? Result<Vec3>(*refusal) : world_axis;
    }

    bool regrab() override { return !grab(turn_.rotation) && dragger_; }

    void rename(const IdRange& provisional, const IdRange& confirmed) override {
        held_ = renamed(held_, provisional, confirmed);
    }

private:
    [[nodiscard]] Motion motion() const { return {turn_.rotation, turn_.pivot, turn_.offset + offset_}; }

    std::optional<Refusal> grab(const Rotation& rotation) {
        const World& world = editor_.world();
        const std::vector<ObjectId>& ids = editor_.selection().ids();
        // The grabbed point moves with its object, should somebody else move that meanwhile.
        held_center_ = world.stands(held_) ? world.bounds(held_).center() : held_center_;
        if (rotation == Rotation()) {
            turn_ = {};
            dragger_ = Dragger::grab(world, ids, held_center_ + grip_);
            return std::nullopt;
        }
        const Result<Build> build = objects_of(world, ids);
        if (!build) {
            return build.refusal();
        }
        const Motion turn = turning_in_place(*build, rotation, editor_.settings().drag_increment, world.grid());
        const Result<Build> turned_build = moved(*build, turn, world.lattice());
        if (!turned_build) {
            return turned_build.refusal();
        }
        turn_ = turn;
        dragger_ = Dragger::carry(world, *turned_build, turn.apply(held_center_ + grip_), ids);
        return std::nullopt;
    }

    const Editor& editor_;
    ObjectId held_;
    Vec3 held_center_;
    Vec3 grip_;  ///< From that centre.
    Motion turn_;
    std::optional<Dragger> dragger_;
    Vec3 offset_{0};
};

}  // namespace

std::unique_ptr<Proposal> propose_drag(const Editor& editor, ObjectId object, const Vec3& point) {
    return std::make_unique<Drag>(editor, object, point);
}

Motion turning_in_place(const Build& build, const Rotation& rotation, double increment, const Grid& grid) {
    Motion motion{rotation, pivot_of(build, grid)};
    if (!has_pieces(build)) {
        const Vec3 size = bounds_of(build, grid).size();
        const Vec3 corner_shift = (size - glm::abs(rotation.matrix() * size)) / 2.0;
        motion.offset = quantize(
            {shift_to_step(corner_shift.x, increment), -corner_shift.y, shift_to_step(corner_shift.z, increment)});
    }
    return motion;
}

}  // namespace trowel
