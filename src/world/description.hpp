#pragma once

#include "base/text.hpp"

#include <trowel/world/lattice.hpp>

#include <concepts>
#include <optional>
#include <span>

// Each record, command and game has one `describe(it, visit)`, which calls `visit(member, field)` for each of its
// members. The wire codec, JSON, TOML, the store's rows, the range checks and the TypeScript types are visitors.
// A member's default is the one that its struct gives it.
namespace trowel {

/// Both ends are included.
struct Range {
    double low = -unlimited;
    double high = unlimited;

    [[nodiscard]] constexpr bool contains(double number) const { return number >= low && number <= high; }
    bool operator==(const Range&) const = default;
};

/// What is known of a member besides its type and its default.
struct Field {
    const char* name = "";               ///< As scripts and game files spell it.
    const char* doc = "";                ///< For the generated types, which add the range and the default.
    Range range{};                       ///< Of a number, of each number of a vector, or of a text's length in bytes.
    const char* out_of_range = nullptr;  ///< What a player is told of a value that is not in the range.
    const char* columns = nullptr;       ///< Its columns in a world's file, if they are not one of its own name.
    bool is_required = false;            ///< Whether a script must give it.
    bool is_record_only = false;         ///< Whether a script's edits cannot give it. An exported record may have it.
    bool is_custom = false;              ///< Whether scripts and game files read and write it by code of their own.
    std::optional<Range> range_in_code{};

    constexpr Field(const char* spelling, const char* meaning = "") : name(spelling), doc(meaning) {}

    constexpr Field& within(Range allowed, const char* otherwise = nullptr) {
        range = allowed;
        out_of_range = otherwise;
        return *this;
    }

    /// A wider range for a `Game` that is made in C++, where a value such as `unlimited` means no limit.
    constexpr Field& or_in_code(Range allowed) {
        range_in_code = allowed;
        return *this;
    }

    constexpr Field& in_columns(const char* names) {
        columns = names;
        return *this;
    }

    constexpr Field& required() {
        is_required = true;
        return *this;
    }

    constexpr Field& record_only() {
        is_record_only = true;
        return *this;
    }

    constexpr Field& custom() {
        is_custom = true;
        return *this;
    }
};

/// `Type`, const or not, so that one description serves readers and writers.
template <class Given, class Type>
concept Is = std::same_as<std::remove_const_t<Given>, Type>;

inline constexpr auto ignore_fields = [](const auto& /*member*/, const Field& /*field*/) {};

template <class Type>
concept Described = requires(Type& it) { describe(it, ignore_fields); };

/// An enum is described by `names_of`, which lists its values' names in order.
template <class Type>
concept NamedEnum = requires(Type value) { names_of(value); };

/// A name is taken in any case, with spaces, dashes, underscores or none.
template <NamedEnum Enum>
[[nodiscard]] std::optional<Enum> value_named(std::string_view name) {
    const std::span<const std::string_view> names = names_of(Enum());
    const auto found = std::ranges::find(names, folded(name), folded);
    return found == names.end() ? std::nullopt : std::optional(static_cast<Enum>(found - names.begin()));
}

/// A value that has no range, such as a list, is in any.
template <class Value>
[[nodiscard]] bool is_in_range(const Value& value, Range range) {
    if constexpr (NamedEnum<Value>) {
        return static_cast<std::size_t>(value) < names_of(value).size();
    } else if constexpr (std::is_arithmetic_v<Value>) {
        return range.contains(static_cast<double>(value));
    } else if constexpr (std::same_as<Value, Vec3> || std::same_as<Value, Cell>) {
        return range.contains(value.x) && range.contains(value.y) && range.contains(value.z);
    } else if constexpr (std::same_as<Value, std::string>) {
        return range.contains(static_cast<double>(value.size()));
    } else if constexpr (std::same_as<Value, std::optional<double>>) {
        return !value || range.contains(*value);
    } else {
        return true;
    }
}

/// What a player is told of the first of a record's members that is out of its range; nothing if none is.
template <Described Record>
[[nodiscard]] std::optional<std::string_view> find_out_of_range(const Record& record) {
    const char* flaw = nullptr;
    describe(record, [&](const auto& member, const Field& field) {
        if (flaw == nullptr && !is_in_range(member, field.range)) {
            flaw = field.out_of_range != nullptr ? field.out_of_range : "A value is out of its range";
        }
    });
    return flaw != nullptr ? std::optional<std::string_view>(flaw) : std::nullopt;
}

}  // namespace trowel
