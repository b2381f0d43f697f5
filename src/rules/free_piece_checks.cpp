#include "rules/free_piece_checks.hpp"

#include "base/report.hpp"
#include "geometry/penetration.hpp"
#include "rules/footing.hpp"
#include "rules/overlap_rule.hpp"
#include "rules/resting.hpp"
#include "rules/sockets.hpp"
#include "world/record_descriptions.hpp"

namespace trowel {
namespace {

const Piece* arriving_piece(const Edit& edit) {
    return takes_new_space(edit) || edit.action == Action::use ? std::get_if<Piece>(edit.arriving()) : nullptr;
}

bool overlap_beyond_allowance(const Body& first, const Body& second, WorkMeter& meter) {
    // Whatever its allowance, a piece that is put down twice would hide its twin.
    if (first.kind == second.kind && first.frame == second.frame) {
        return true;
    }
    const double allowance = std::max(first.kind->overlap, second.kind->overlap);
    return std::ranges::any_of(first.solids, [&](const Solid& solid) {
        const Bounds bounds = bounds_of(solid).grown(-shallow);
        const auto is_too_deep = [&](const Solid& other) {
            return meter.spend(1) && bounds.meets(bounds_of(other)) && overlaps(solid, other, meter) &&
                   (allowance == 0 ||
                    (meter.spend(32) && penetration_depth(solid, other) > allowance + touch_tolerance));
        };
        return bounds.meets(second.bounds) && std::ranges::any_of(second.solids, is_too_deep);
    });
}

std::optional<Refusal> check_free_ground(const Game& game, const World& world, const Body& body) {
    const GroundSurvey survey = survey_ground(world, body);
    if (survey.highest - body.bounds.low.y > game.ground.max_burial * body.bounds.size().y + touch_tolerance) {
        return Refusal(Reason::blocked, "The ground would bury it");
    }
    if (!body.kind->grounded) {
        return std::nullopt;
    }
    if (!survey.middle || !touches_ground(world, body, survey)) {
        return Refusal(Reason::unsupported, "It must stand on the ground");
    }
    return is_too_steep(game, survey.middle->normal.y)
               ? std::optional(Refusal(Reason::blocked, "The ground is too steep"))
               : std::nullopt;
}

std::string where_it_goes(const PieceKind& kind) {
    if (kind.rests_on.empty()) {
        return "That must join another piece";
    }
    std::vector<std::string> places;
    for (const std::string& tag : kind.needs) {
        const bool has_vowel = !tag.empty() && std::string_view("aeiou").find(tag.front()) != std::string_view::npos;
        places.push_back((has_vowel ? "an " : "a ") + tag);
        std::ranges::replace(places.back(), '_', ' ');
    }
    for (const RestFace face : kind.needs.empty() ? kind.rests_on : std::vector<RestFace>()) {
        places.push_back("a " + std::string(names_of(face)[static_cast<std::size_t>(face)]));
    }
    return "That goes on " + list_of(places, " or ") + (kind.sockets.empty() ? "" : ", or joins another piece");
}

/// The free pieces that a command puts down, each of which must be held by something that needs no holding. They may
/// hold one another, but a ring of them in mid-air is held by nothing.
class SupportCheck {
public:
    explicit SupportCheck(const BodyIndex& index) : index_(index) {}

    /// In ascending order.
    void add(const Edit& edit) { edits_.push_back(&edit); }

    /// Null if all are held.
    [[nodiscard]] const Body* first_unheld() {
        is_held_.assign(edits_.size(), false);
        for (std::size_t place = 0; place < edits_.size() && !index_.meter().is_exhausted(); ++place) {
            note_holders(place);
        }
        while (!newly_held_.empty()) {
            const auto [first, last] = dependants_.equal_range(newly_held_.back());
            newly_held_.pop_back();
            std::for_each(first, last, [&](const auto& entry) { hold(entry.second); });
        }
        const auto unheld = std::ranges::find(is_held_, false);
        return unheld == is_held_.end()
                   ? nullptr
                   : &index_.arrival(edits_[static_cast<std::size_t>(unheld - is_held_.begin())]->id);
    }

private:
    void note_holders(std::size_t place) {
        const Edit& edit = *edits_[place];
        const auto& piece = std::get<Piece>(*edit.arriving());
        const std::optional<Body> shut =
            piece.swing != 0 ? std::optional(resting_body_of(edit.id, piece, index_.world().grid())) : std::nullopt;
        const Body& body = shut ? *shut : index_.arrival(edit.id);
        if (is_held_by(place, objects_under(index_, body)) || is_held_by(place, pieces_joined_by(index_, body)) ||
            rests_on_land(index_.world(), body)) {
            hold(place);
        }
    }

    /// True if one of the holders needs no holding. The piece depends on the others.
    bool is_held_by(std::size_t place, const std::vector<ObjectId>& holders) {
        return std::ranges::any_of(holders, [&](ObjectId holder) {
            const auto found = std::ranges::lower_bound(edits_, holder, {}, &Edit::id);
            if (found == edits_.end() || (*found)->id != holder) {
                return true;
            }
            dependants_.emplace(static_cast<std::size_t>(found - edits_.begin()), place);
            return false;
        });
    }

    void hold(std::size_t place) {
        if (!is_held_[place]) {
            is_held_[place] = true;
            newly_held_.push_back(place);
        }
    }

    const BodyIndex& index_;
    std::vector<const Edit*> edits_;
    std::vector<bool> is_held_;
    std::vector<std::size_t> newly_held_;
    std::multimap<std::size_t, std::size_t> dependants_;  ///< By the places of their holders.
};

bool concerns_free_pieces(const World& world, const Plan& plan) {
    return std::ranges::any_of(plan.edits, [&](const Edit& edit) {
        const Piece* piece = arriving_piece(edit);
        return piece != nullptr && (piece->is_free() || has_free_pieces(world));
    });
}

}  // namespace

bool overlaps_any_piece(const BodyIndex& index, const Body& body) {
    const auto is_clear = [&](const Body& other) {
        return other.id == body.id || !overlap_beyond_allowance(body, other, index.meter());
    };
    const auto among = body.is_free ? BodyIndex::Among::pieces : BodyIndex::Among::free_pieces;
    return !index.for_each_near(body.bounds.grown(-shallow), among, is_clear);
}

std::optional<Refusal> check_free_pieces(const Game& game, const World& world, const Plan& plan, WorkMeter& meter) {
    if (!concerns_free_pieces(world, plan)) {
        return std::nullopt;
    }
    const BodyIndex index(world, plan.edits, meter);
    SupportCheck support(index);
    for (const Edit& edit : plan.edits) {
        const Body* body = arriving_piece(edit) != nullptr ? &index.arrival(edit.id) : nullptr;
        if (body != nullptr && overlaps_any_piece(index, *body)) {
            return Refusal(Reason::blocked, overlapping_piece_detail);
        }
        if (body == nullptr || !body->is_free || edit.action == Action::use) {
            continue;
        }
        if (std::optional<Refusal> refusal = check_free_ground(game, world, *body)) {
            return refusal;
        }
        // A piece with sockets stays when what held it is taken away, so an undo may have to put one back in mid-air.
        if (!plan.is_reversal || body->is_carried()) {
            support.add(edit);
        }
    }
    const Body* unheld = support.first_unheld();
    return unheld != nullptr ? std::optional(Refusal(Reason::unsupported, where_it_goes(*unheld->kind))) : std::nullopt;
}

}  // namespace trowel
