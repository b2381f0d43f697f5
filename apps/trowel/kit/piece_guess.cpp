#include "kit/piece_guess.hpp"

#include "kit/triangles.hpp"

#include <algorithm>

namespace trowel::app {
namespace {

/// The quarter turns that take a level direction to +z.
int turns_to_front(const Vec3& direction) {
    int turns = 0;
    while (turns < 3 && turned(direction, turns).z < 0.5) {
        ++turns;
    }
    return turns;
}

/// The heights of a model's top at even steps along a level line through its middle, where it has any.
std::vector<double> profile_along(const Vec3& direction, std::span<const Triangle> triangles, const Bounds& bounds) {
    constexpr int samples = 24;
    std::vector<double> heights;
    for (int sample = 0; sample < samples; ++sample) {
        const Vec3 point = bounds.center() + direction * bounds.size() * ((sample + 0.5) / samples - 0.5);
        double top = -unlimited;
        for (const Triangle& triangle : triangles) {
            top = std::max(top, crossing_of(triangle, 1, point).value_or(top));
        }
        if (top > -unlimited) {
            heights.push_back(top);
        }
    }
    return heights;
}

/// The level direction in which a model's top rises steadily, as a stair's or a ramp's does.
std::optional<Vec3> rising_direction(std::span<const Triangle> triangles) {
    const Bounds bounds = bounds_of(triangles);
    for (int turns = 0; turns < 4; ++turns) {
        const Vec3 direction = turned(Vec3{0, 0, 1}, turns);
        const std::vector<double> heights = profile_along(direction, triangles, bounds);
        const double rise = heights.empty() ? 0 : heights.back() - heights.front();
        const auto is_unsteady = [&](double from, double to) {
            return to < from - 0.05 * rise || to > from + 0.55 * rise;
        };
        if (rise > 0.45 * bounds.size().y && std::ranges::adjacent_find(heights, is_unsteady) == heights.end()) {
            return direction;
        }
    }
    return std::nullopt;
}

/// Tries the kinds of piece in turn, from those that the geometry says most about.
class Guesser {
public:
    Guesser(const ModelFile& file, const Words& words, Model fit, const KitMeasures& measures)
        : file_(file),
          words_(words),
          fit_(std::move(fit)),
          cell_(measures.cell_size),
          level_(measures.level_height),
          measures_(measures) {
        const Bounds own = bounds_of(file.triangles);
        bounds_ = {own.low * fit_.scale, own.high * fit_.scale};
        size_ = bounds_.size();
    }

    [[nodiscard]] PieceGuess run() {
        if (!as_floor() && !as_wall() && !as_stair() && !as_pendant() && !as_hanging() && !as_block() &&
            !as_structure()) {
            as_prop();
        }
        guess_.kind.model = fit_;
        return guess_;
    }

private:
    [[nodiscard]] double width() const { return std::max(size_.x, size_.z); }
    [[nodiscard]] double thickness() const { return std::min(size_.x, size_.z); }
    [[nodiscard]] bool stands_on_origin() const { return std::abs(bounds_.low.y) < 0.02 * std::min(size_.y, level_); }

    [[nodiscard]] bool names_stair() const { return words_.has({"stair", "staircase", "step", "ramp", "slope"}); }
    [[nodiscard]] double highest_floor_top() const { return 0.05 * level_; }

    [[nodiscard]] int cells_in(double length) const {
        return static_cast<int>(std::clamp<double>(std::round(length / cell_), 1, max_form_side));
    }

    /// Trim may make a module a little longer than its cells.
    [[nodiscard]] bool is_whole_cells(double length) const {
        const double excess = length / cell_ - cells_in(length);
        return measures_.is_modular && excess > -0.05 && excess < 0.13;
    }

    [[nodiscard]] int levels() const {
        return static_cast<int>(std::clamp<double>(std::floor(size_.y / level_ + 0.6), 1, max_form_side));
    }

    [[nodiscard]] Bounds turned_bounds() const {
        const Vec3 first = turned(bounds_.low, fit_.turns);
        const Vec3 second = turned(bounds_.high, fit_.turns);
        return {glm::min(first, second), glm::max(first, second)};
    }

    void center() { fit_.offset = turned_bounds().center() * Vec3{-1, 0, -1}; }

    /// Where the modeller put the origin within the model, that is where its neighbours line up with it.
    void keep_origin_along(int axis) {
        const Bounds bounds = turned_bounds();
        const double margin = 0.15 * bounds.size()[axis];
        fit_.offset[axis] = bounds.low[axis] < -margin && bounds.high[axis] > margin ? 0 : fit_.offset[axis];
    }

    void set(SlotKind slot, const Cell& size, const char* category) {
        guess_.kind.form = {slot, size};
        guess_.kind.category = category;
        center();
    }

    void doubt_if(bool is_doubtful, const char* doubt) {
        if (is_doubtful) {
            guess_.doubts.emplace_back(doubt);
        }
    }

    bool as_floor() {
        const bool is_flat = size_.y <= 0.27 * level_;
        const bool is_low_enough = is_flat || (names_floor(words_) && size_.y <= 0.8 * level_);
        if (!is_whole_cells(size_.x) || !is_whole_cells(size_.z) || !is_low_enough) {
            return false;
        }
        set(SlotKind::floor, {cells_in(size_.x), 1, cells_in(size_.z)}, "Floors");
        // A pit or a grate reaches below the other floors, and its top must still be level with theirs.
        const double depth = bounds_.low.y - measures_.floor_bottom;
        fit_.offset.y = depth < 0 && bounds_.high.y > measures_.floor_bottom ? depth : 0;
        // Thick floors hang below their plane, or they would bury the doorways and be out of the stairs' reach.
        const double top = std::min(measures_.floor_thickness, size_.y + fit_.offset.y);
        fit_.offset.y -= std::max(top - highest_floor_top(), 0.0);
        doubt_if(!is_flat, "is tall for a floor, and was made one for its name");
        return true;
    }

    bool as_wall() {
        const bool is_named = names_wall(words_);
        const bool is_full_height = std::abs(size_.y / level_ - levels()) < 0.13;
        const bool is_low_wall =
            size_.y > 0.15 * level_ && (is_named || (stands_on_origin() && thickness() < 0.2 * cell_));
        if (!is_whole_cells(width()) || (names_stair() && !is_named) || thickness() > (is_named ? 0.45 : 0.3) * cell_ ||
            !(is_full_height || is_low_wall)) {
            return false;
        }
        fit_.turns = size_.x > size_.z ? 1 : 0;
        set(SlotKind::wall, {1, levels(), cells_in(width())}, "Walls");
        keep_origin_along(0);
        doubt_if(!is_full_height && !is_named, "was made a low wall, for being thin and a whole cell long");
        return true;
    }

    bool as_stair() {
        const bool is_named = names_stair();
        const double least_side = (is_named ? 0.2 : 0.7) * cell_;
        if (!measures_.is_modular || size_.y < 0.2 * level_ || thickness() < least_side || width() < 0.7 * cell_) {
            return false;
        }
        const std::optional<Vec3> rising = rising_direction(file_.triangles);
        if (!rising && !is_named) {
            return false;
        }
        fit_.turns = rising ? turns_to_front(-*rising) : 0;
        const Bounds bounds = turned_bounds();
        const int length =
            static_cast<int>(std::clamp<double>(std::ceil(bounds.size().z / cell_ - 0.13), 1, max_form_side));
        set(SlotKind::inside, {cells_in(bounds.size().x), levels(), rising ? length : cells_in(bounds.size().z)},
            "Stairs");
        // Its top step must meet the floor beyond it.
        fit_.offset.z = rising ? -length * cell_ / 2 - bounds.low.z : fit_.offset.z;
        guess_.is_stair = rising.has_value();
        doubt_if(!rising, "is named as a stair, but does not rise steadily in one direction");
        return true;
    }

    /// The direction in which a model stands out from its origin, as one does that was modelled on a wall.
    [[nodiscard]] std::optional<Vec3> outward_from_origin() const {
        for (const int axis : {2, 0}) {
            const int across = 2 - axis;
            const double middle = bounds_.center()[axis];
            if (std::abs(middle) > 0.4 * size_[axis] && std::abs(bounds_.center()[across]) < 0.25 * size_[across] &&
                size_[axis] <= 1.2 * std::max(size_[across], size_.y)) {
                Vec3 direction{0};
                direction[axis] = std::copysign(1, middle);
                return direction;
            }
        }
        return std::nullopt;
    }

    /// What hangs from a ceiling.
    bool as_pendant() {
        const bool is_named = words_.has({"chandelier", "ceiling"}) && !names_wall(words_);
        const bool hangs_from_origin =
            std::abs(bounds_.high.y) < 0.02 * size_.y && width() < 0.7 * cell_ && !outward_from_origin();
        if ((!is_named && !hangs_from_origin) || size_.y <= 0.27 * width()) {
            return false;
        }
        set(SlotKind::free, Cell{1}, "Hangings");
        guess_.kind.rests_on =
            is_named ? std::vector{RestFace::ceiling} : std::vector{RestFace::ceiling, RestFace::floor};
        doubt_if(!is_named, "hangs below its origin, so it goes on a ceiling as well as on a floor");
        return true;
    }

    bool as_hanging() {
        const bool is_named =
            words_.has({"banner", "torch", "sconce", "painting", "picture", "poster", "mirror", "shelf", "shelve",
                        "shield", "clock", "tapestry", "trophy", "mounted", "hanging"}) ||
            (words_.has({"wall"}) && words_.has({"lamp", "light", "lantern", "candle", "sign", "hook"}));
        const std::optional<Vec3> outward = outward_from_origin();
        const bool is_modelled_on_wall = outward && !stands_on_origin();
        if (!is_modelled_on_wall && !is_named) {
            return false;
        }
        fit_.turns = outward ? turns_to_front(*outward) : static_cast<int>(size_.x < 0.6 * size_.z);
        set(SlotKind::free, Cell{1}, "Hangings");
        guess_.kind.rests_on =
            is_modelled_on_wall ? std::vector{RestFace::wall} : std::vector{RestFace::wall, RestFace::floor};
        doubt_if(!is_modelled_on_wall, "goes on a wall for its name alone, so it may also stand on a floor");
        return true;
    }

    bool as_block() {
        if (!measures_.is_modular || thickness() < 0.78 * cell_ || (size_.y < 0.4 * level_ && !words_.has({"roof"}))) {
            return false;
        }
        set(SlotKind::inside, {cells_in(size_.x), levels(), cells_in(size_.z)}, "Structure");
        doubt_if(!is_whole_cells(size_.x) || !is_whole_cells(size_.z),
                 "takes whole cells, which it does not quite fit");
        return true;
    }

    /// A corner, half a wall or a small tile belongs to the building, but fits no slot.
    bool as_structure() {
        const bool is_storey_high = size_.y > 0.85 * level_ && size_.y < 1.13 * level_;
        const bool is_tile = std::abs(size_.x - cell_ / 2) < 0.03 * cell_ &&
                             std::abs(size_.z - cell_ / 2) < 0.03 * cell_ &&
                             (names_floor(words_) || size_.y < 0.1 * level_);
        const bool is_named = names_wall(words_) || words_.has({"pillar", "column", "foundation", "door"});
        const bool is_named_floor = names_floor(words_) && is_whole_cells(width());
        if (!measures_.is_modular || !(is_storey_high || is_tile || is_named || is_named_floor)) {
            return false;
        }
        set(SlotKind::free, Cell{1}, (is_tile || is_named_floor) && size_.y < 0.3 * level_ ? "Floors" : "Structure");
        keep_origin_along(0);
        keep_origin_along(2);
        guess_.kind.snap = cell_ / (is_tile ? 4 : 16);
        guess_.kind.turn_step = 90;
        // It stands on a floor, and so reaches into the floor above.
        guess_.kind.overlap =
            is_storey_high ? std::max(size_.y - level_ + measures_.floor_thickness, 0.0) + 0.01 * level_ : 0;
        if (words_.has({"door"})) {
            // A floor lifts it into the top of its doorway.
            guess_.kind.overlap = std::max(guess_.kind.overlap, highest_floor_top() + 0.01 * level_);
        }
        doubt_if(is_tile || is_named_floor || names_wall(words_),
                 "fits no slot, so it is a free piece that moves in steps");
        return true;
    }

    void as_prop() { set(SlotKind::free, Cell{1}, std::max(width(), size_.y) > 0.27 * level_ ? "Furniture" : "Props"); }

    const ModelFile& file_;
    const Words& words_;
    Model fit_;
    double cell_;
    double level_;
    KitMeasures measures_;
    Bounds bounds_;  ///< At the game's scale, before any turn.
    Vec3 size_{0};
    PieceGuess guess_;
};

}  // namespace

PieceGuess guess_piece(const ModelFile& file, const Words& words, const Model& fit, const KitMeasures& measures) {
    return Guesser(file, words, fit, measures).run();
}

}  // namespace trowel::app
