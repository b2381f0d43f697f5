#include "world/id_lists.hpp"

#include <trowel/tools/lights_and_signs.hpp>

#include <algorithm>
#include <utility>

namespace trowel {
namespace {

void add_lights_and_signs_of(const Part& part, LightsAndSigns& lights_and_signs) {
    if (const std::optional<Light> light = light_of(part); light && light->range > 0 && light->brightness > 0) {
        const FaceRectangle face = face_of(part.solid, light->face);
        lights_and_signs.lights.push_back({*light, light->is_spot() ? face.center : part.solid.position, face.normal});
    }
    if (std::optional<Sign> sign = sign_of(part); sign && !sign->text.empty()) {
        const FaceRectangle face = face_of(part.solid, sign->face);
        lights_and_signs.signs.push_back({std::move(*sign), face});
    }
}

bool has_lights_and_signs(const PieceKind& kind) {
    return kind.light || kind.sign || std::ranges::any_of(kind.parts, [](const LookPart& look) {
               return light_of(look.part) || sign_of(look.part);
           });
}

/// A ball round all that the light or the sign can be seen by.
std::pair<Vec3, double> extent_of(const PlacedLight& placed) {
    return {placed.position, placed.light.range};
}

std::pair<Vec3, double> extent_of(const PlacedSign& placed) {
    return {placed.face.center, glm::length(placed.face.to_right + placed.face.to_top)};
}

template <class Placed>
struct DrawCandidate {
    double smallness;  ///< Its distance, in multiples of its size.
    std::size_t order;
    ObjectId id;
    const Placed* placed;
};

/// Those that look largest, in the order in which they were given. If some are left out, `margin` is brought down to a
/// share of the distance to the nearest of those.
template <class Placed>
std::vector<Placed> largest_of(std::vector<DrawCandidate<Placed>> all, std::size_t most, const Selection& selection,
                               const Vec3& eye, double& margin) {
    using Candidate = DrawCandidate<Placed>;
    if (all.size() > most) {
        const auto cut = all.begin() + static_cast<std::ptrdiff_t>(most);
        std::ranges::nth_element(all, cut, {},
                                 [](const Candidate& each) { return std::pair(each.smallness, each.order); });
        const auto [center, radius] = extent_of(*cut->placed);
        margin = std::min(margin, std::max(glm::distance(center, eye), radius) / 8);
        all.erase(cut, all.end());
        std::ranges::sort(all, {}, &Candidate::order);
    }
    std::vector<Placed> chosen;
    for (const Candidate& each : all) {
        chosen.emplace_back(*each.placed).selected = selection.contains(each.id);
    }
    return chosen;
}

}  // namespace

std::vector<Vec3> cone_outline_of(const Part& part) {
    const std::optional<Light> light = light_of(part);
    if (!light || !light->is_spot()) {
        return {};
    }
    constexpr int sides = 24;
    constexpr double longest_spoke = 6;
    const FaceRectangle face = face_of(part.solid, light->face);
    const Vec3 spoke = Rotation::about(glm::normalize(face.to_right), light->angle / 2).matrix() * face.normal *
                       std::min(light->range, longest_spoke);
    std::vector<Vec3> outline;
    for (int side = 0; side <= sides; ++side) {
        const Vec3 on_rim = face.center + Rotation::about(face.normal, 360.0 * side / sides).matrix() * spoke;
        outline.push_back(on_rim);
        if (side % (sides / 4) == 0) {
            outline.insert(outline.end(), {face.center, on_rim});
        }
    }
    return outline;
}

void LightsAndSigns::add(const Object& object, const Grid& grid) {
    const auto* piece = std::get_if<Piece>(&object);
    if (piece == nullptr) {
        add_lights_and_signs_of(std::get<Part>(object), *this);
    } else if (!piece->storage) {
        for (const std::vector<Part>& parts :
             {grid.parts_of(*piece, piece->swing), grid.light_and_sign_parts_of(*piece)}) {
            std::ranges::for_each(parts, [this](const Part& part) { add_lights_and_signs_of(part, *this); });
        }
    }
}

void LightAndSignTracker::start(const Game& game, const World& world) {
    kinds_.clear();
    for (const PieceKind& kind : game.grid.palette) {
        if (has_lights_and_signs(kind)) {
            kinds_.insert(kind.name);
        }
    }
    std::erase_if(by_object_, [&](const auto& entry) { return !world.solid(entry.first); });
    std::ranges::copy(kinds_.empty() ? std::vector<ObjectId>() : world.piece_ids(), std::back_inserter(stale_));

    LightsAndSigns scenery;
    std::ranges::for_each(game.scenery, [&](const Part& part) { add_lights_and_signs_of(part, scenery); });
    if (!scenery.empty()) {
        by_object_[ObjectId::none] = std::move(scenery);
    }
    has_changed_ = true;
    shown_.reset();
}

bool LightAndSignTracker::may_have_any(const Part& part) {
    return !part.attachments.empty();
}

bool LightAndSignTracker::may_have_any(const Piece& piece) const {
    return kinds_.contains(piece.name);
}

void LightAndSignTracker::notice(const Changes& changes) {
    const auto note = [this](const auto& list) {
        for (const auto& [id, before, after] : list) {
            if ((before && this->may_have_any(*before)) || (after && this->may_have_any(*after))) {
                stale_.push_back(id);
            }
        }
    };
    note(changes.parts);
    note(changes.pieces);
}

void LightAndSignTracker::leave_out(std::vector<ObjectId> ids) {
    has_changed_ = has_changed_ || ids != left_out_;
    left_out_ = std::move(ids);
}

/// True if any object's lights or signs are no longer as they were.
bool LightAndSignTracker::refresh(const World& world) {
    // A part that has stopped is looked at once more, since it may have gone back to where it was saved.
    std::ranges::copy(std::exchange(moving_, {}), std::back_inserter(stale_));
    for (const auto& entry : world.motion_state().parts) {
        if (by_object_.contains(entry.first)) {
            moving_.push_back(entry.first);
            stale_.push_back(entry.first);
        }
    }
    sort_and_drop_repeats(stale_);

    bool has_changed = false;
    for (const ObjectId id : std::exchange(stale_, {})) {
        LightsAndSigns now;
        const auto is_possible = [this](const auto& either) { return this->may_have_any(either); };
        if (const std::optional<Object> object = world.object_now(id); object && std::visit(is_possible, *object)) {
            now.add(*object, world.grid());
        }
        const auto before = by_object_.extract(id);
        has_changed = has_changed || (before ? before.mapped() != now : !now.empty());
        if (!now.empty()) {
            by_object_[id] = std::move(now);
        }
    }
    return has_changed;
}

LightsAndSigns LightAndSignTracker::choose(const Selection& selection, const Vec3& eye) {
    std::vector<DrawCandidate<PlacedLight>> lights;
    std::vector<DrawCandidate<PlacedSign>> signs;
    const auto consider = [&](ObjectId id, const auto& list, auto& candidates) {
        for (const auto& placed : list) {
            const auto [center, radius] = extent_of(placed);
            candidates.push_back({glm::distance(center, eye) / radius, candidates.size(), id, &placed});
        }
    };
    for (const auto& [id, lights_and_signs] : by_object_) {
        if (!std::ranges::binary_search(left_out_, id)) {
            consider(id, lights_and_signs.lights, lights);
            consider(id, lights_and_signs.signs, signs);
        }
    }

    chosen_from_ = eye;
    chosen_within_ = unlimited;
    return {largest_of(std::move(lights), most_lights, selection, eye, chosen_within_),
            largest_of(std::move(signs), most_signs, selection, eye, chosen_within_)};
}

std::optional<LightsAndSigns> LightAndSignTracker::take_changed(const World& world, const Selection& selection,
                                                                const Vec3& eye) {
    const bool has_new_selection = std::exchange(selection_revision_, selection.revision()) != selection.revision();
    const bool has_new_lights_and_signs = refresh(world);
    if (!std::exchange(has_changed_, false) && !has_new_lights_and_signs && !has_new_selection &&
        glm::distance(eye, chosen_from_) <= chosen_within_) {
        return std::nullopt;
    }
    LightsAndSigns chosen = choose(selection, eye);
    if (chosen == shown_) {
        return std::nullopt;
    }
    shown_ = std::move(chosen);
    return shown_;
}

}  // namespace trowel
