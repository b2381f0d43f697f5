#include "kit/kit_measures.hpp"

#include <algorithm>

namespace trowel::app {
namespace {

/// Two lengths that differ by less than this share are one length, with a little trim.
constexpr double same_length = 0.04;

struct Vote {
    double value;
    double weight;
};

/// The value with the most weight within `tolerance` of it, and among near ties with the most weight of its own.
std::optional<double> winner_of(const std::vector<Vote>& votes, const auto& tolerance_at) {
    const auto support_of = [&](const Vote& vote) {
        double weight = 0;
        for (const Vote& other : votes) {
            const double gap = std::abs(other.value - vote.value) / tolerance_at(vote.value);
            weight += gap < 1 ? other.weight * (1 - gap / 2) : 0;
        }
        return weight;
    };
    const auto best = std::ranges::max_element(votes, {}, support_of);
    return best != votes.end() ? std::optional(best->value) : std::nullopt;
}

double to_digits(double value, int digits) {
    const double unit = std::pow(10.0, std::floor(std::log10(value)) + 1 - digits);
    return std::round(value / unit) * unit;
}

/// The round number that a modeller will have meant, if one is very near.
double tidied(double length) {
    return std::abs(to_digits(length, 2) - length) < 0.006 * length ? to_digits(length, 2) : to_digits(length, 4);
}

double width_of(const Bounds& bounds) {
    return std::max(bounds.size().x, bounds.size().z);
}

bool is_wall_shaped(const Bounds& bounds) {
    const Vec3 size = bounds.size();
    return std::min(size.x, size.z) <= 0.35 * width_of(bounds) && size.y >= 0.45 * width_of(bounds) &&
           size.y <= 3.5 * width_of(bounds);
}

bool is_floor_shaped(const Bounds& bounds) {
    const Vec3 size = bounds.size();
    return size.y <= 0.27 * width_of(bounds) && std::abs(size.x - size.z) < 2 * same_length * width_of(bounds);
}

/// How likely a model of that shape is to be a module, and not a banner or a plate.
double weight_as_module(const ModelOutline& model) {
    const auto& [words, bounds] = model;
    if (is_floor_shaped(bounds)) {
        return names_floor(words) ? 4 : 1;
    }
    const bool stands_on_origin = std::abs(bounds.low.y) < 0.03 * bounds.size().y;
    return is_wall_shaped(bounds) ? (names_wall(words) ? 4 : 1) * (stands_on_origin ? 1 : 0.25) : 0;
}

/// The longest side that this share of the models are within.
double side_at_share(std::span<const ModelOutline> models, double share) {
    std::vector<double> sides(models.size());
    std::ranges::transform(models, sides.begin(), [](const ModelOutline& model) {
        return std::max(width_of(model.bounds), model.bounds.size().y);
    });
    std::ranges::sort(sides);
    return sides[static_cast<std::size_t>(share * static_cast<double>(sides.size() - 1))];
}

std::optional<double> module_width(std::span<const ModelOutline> models) {
    const double least = 0.3 * side_at_share(models, 0.9);
    std::vector<Vote> votes;
    double evidence = 0;
    for (const ModelOutline& model : models) {
        if (const double weight = weight_as_module(model); weight > 0 && width_of(model.bounds) >= least) {
            votes.push_back({width_of(model.bounds), weight * width_of(model.bounds)});
            evidence += weight;
        }
    }
    // One flat thing with no telling name may as well be a rug.
    return evidence >= 2 ? winner_of(votes, [](double width) { return same_length * width; }) : std::nullopt;
}

}  // namespace

KitMeasures measure_kit(std::span<const ModelOutline> models) {
    const std::optional<double> width = module_width(models);
    const double typical = side_at_share(models, 0.5);
    if (!width) {
        // Props that were modelled in metres suit the usual cell.
        const double cell = typical > 0.05 && typical < 4 ? 2 : to_digits(2 * typical, 1);
        return {.cell_size = cell, .level_height = cell, .usual_side = typical};
    }
    KitMeasures measures{.cell_size = tidied(*width), .is_modular = true, .usual_side = typical};
    std::vector<Vote> heights;
    std::vector<Vote> bottoms;
    std::vector<Vote> thicknesses;
    for (const ModelOutline& model : models) {
        const double weight = weight_as_module(model);
        if (is_floor_shaped(model.bounds) && width_of(model.bounds) > 0.45 * *width) {
            bottoms.push_back({model.bounds.low.y, weight});
            thicknesses.push_back({model.bounds.size().y, weight});
        } else if (weight > 0 && std::abs(width_of(model.bounds) - *width) < same_length * *width) {
            heights.push_back({model.bounds.size().y, weight});
        }
    }
    const auto tolerance = [&](double /*value*/) { return 0.01 * *width; };
    measures.level_height = tidied(winner_of(heights, tolerance).value_or(*width));
    measures.floor_bottom = winner_of(bottoms, tolerance).value_or(0);
    measures.floor_thickness = winner_of(thicknesses, tolerance).value_or(0);
    return measures;
}

}  // namespace trowel::app
