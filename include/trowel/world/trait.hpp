#pragma once

#include <trowel/world/ids.hpp>

#include <compare>
#include <map>
#include <string>
#include <variant>

namespace trowel {

inline constexpr std::size_t max_trait_bytes = 64;  ///< The longest name of a trait.
inline constexpr std::size_t max_trait_text_bytes = 4096;
/// The largest number that a trait may have, chosen so that a JavaScript number can represent it exactly.
inline constexpr std::int64_t max_trait_number = (std::int64_t{1} << 53U) - 1;

/// A whole number within `max_trait_number` either way, or a text of at most `max_trait_text_bytes`.
using TraitValue = std::variant<std::int64_t, std::string>;
using Traits = std::map<std::string, TraitValue>;

/// What a trait is on: by default, the world.
struct Holder {
    /// The kinds of holder. An area counts as an object, since they share ids. The numbers are saved.
    enum class Kind : std::uint8_t { world = 0, player = 1, object = 2, team = 3 };

    Kind kind = Kind::world;
    std::uint64_t id = 0;

    [[nodiscard]] static Holder of(PlayerId player) { return {Kind::player, static_cast<std::uint64_t>(player)}; }
    [[nodiscard]] static Holder of(ObjectId object) { return {Kind::object, static_cast<std::uint64_t>(object)}; }
    [[nodiscard]] static Holder of(TeamId team) { return {Kind::team, static_cast<std::uint64_t>(team)}; }

    auto operator<=>(const Holder&) const = default;
};

struct TraitKey {
    Holder holder{};
    std::string name{};  ///< The trait's name, of 1 to `max_trait_bytes` bytes.

    auto operator<=>(const TraitKey&) const = default;
};

struct Trait {
    TraitValue value{};
    /// The one player whose clients may see the trait, unless the game's `TraitRules` say otherwise; `none` for all.
    PlayerId audience = PlayerId::none;

    bool operator==(const Trait&) const = default;
};

[[nodiscard]] inline bool is_trait_name(std::string_view name) {
    return !name.empty() && name.size() <= max_trait_bytes;
}

[[nodiscard]] inline bool is_sound(const TraitValue& value) {
    const auto* number = std::get_if<std::int64_t>(&value);
    return number != nullptr ? *number >= -max_trait_number && *number <= max_trait_number
                             : std::get<std::string>(value).size() <= max_trait_text_bytes;
}

}  // namespace trowel
