#pragma once

#include "loan.hpp"
#include "values.hpp"

#include <trowel/rules/motion.hpp>
#include <trowel/rules/properties.hpp>
#include <trowel/rules/structure.hpp>
#include <trowel/tools/lights_and_signs.hpp>

// The values that several answers have, and that need a loan to point into.
namespace trowel::c {

[[nodiscard]] trowel_motion to_c(const Motion& motion);
[[nodiscard]] trowel_light to_c(const PlacedLight& placed);
[[nodiscard]] trowel_sign to_c(const PlacedSign& placed, Loan& loan);

[[nodiscard]] const trowel_amount* lend(const Price& price, Loan& loan);
[[nodiscard]] const trowel_named_trait* lend(const Traits& traits, Loan& loan);
[[nodiscard]] const trowel_property* lend(const Properties& properties, Loan& loan);
[[nodiscard]] const trowel_vec3* lend(const std::optional<Vec3>& point, Loan& loan);
[[nodiscard]] const trowel_vec3* lend(const std::vector<Vec3>& points, Loan& loan);
[[nodiscard]] const trowel_id* lend(const std::vector<ObjectId>& ids, Loan& loan);
[[nodiscard]] const double* lend(const std::optional<double>& number, Loan& loan);
[[nodiscard]] const trowel_bounded_value* lend(const std::optional<BoundedValue>& value, Loan& loan);
/// The team's name; null if the game has no such team.
[[nodiscard]] const char* lend(TeamId team, const World& world, Loan& loan);

[[nodiscard]] Properties given_properties(const trowel_property* properties, std::size_t count);

/// Writes a lent list, as far as it is wanted.
template <class Item>
[[nodiscard]] trowel_status give_lent(const Item** place, std::size_t* count, const std::type_identity_t<Item>* items,
                                      std::size_t size) {
    static_cast<void>(give(place, items));
    return give(count, size);
}

}  // namespace trowel::c
