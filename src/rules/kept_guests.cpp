#include "rules/kept_guests.hpp"

#include "base/text.hpp"

#include <cstdlib>
#include <tuple>

namespace trowel {
namespace {

constexpr std::string_view kept_guest_prefix = "claim_guest_";

TraitKey key_of_guest(const Area& claim, PlayerId guest) {
    const auto number = [](PlayerId player) { return std::to_string(static_cast<std::uint64_t>(player)); };
    return {Holder::of(claim.marker), std::string(kept_guest_prefix) + number(guest) + "_of_" + number(claim.owner)};
}

/// The guest's name, since the same number may be another player's in a world that the piece is imported into.
TraitValue value_of_guest(const Player& guest) {
    return std::string(shortened(guest.name, max_trait_bytes));
}

}  // namespace

void keep_guests(const World& world, const Area& claim, Transaction& transaction) {
    for (const PlayerId guest : claim.guests) {
        if (const auto player = world.players().find(guest); player != world.players().end()) {
            std::ignore = transaction.set_trait(key_of_guest(claim, guest), value_of_guest(player->second));
        }
    }
}

std::vector<PlayerId> take_kept_guests(const World& world, const Area& claim, Transaction& transaction) {
    std::vector<PlayerId> guests;
    for (const auto& [key, trait] : world.written_traits(Holder::of(claim.marker))) {
        if (!trait || !key.name.starts_with(kept_guest_prefix)) {
            continue;
        }
        const auto guest =
            static_cast<PlayerId>(std::strtoul(key.name.c_str() + kept_guest_prefix.size(), nullptr, 10));
        const auto player = world.players().find(guest);
        if (player != world.players().end() && key == key_of_guest(claim, guest) &&
            trait->value == value_of_guest(player->second) && guests.size() < max_guests) {
            guests.push_back(guest);
        }
        std::ignore = transaction.set_trait(key, std::nullopt);
    }
    std::ranges::sort(guests);
    return guests;
}

}  // namespace trowel
