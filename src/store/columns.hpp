#pragma once

#include "store/sqlite.hpp"
#include "world/record_descriptions.hpp"

#include <trowel/world/store.hpp>

// A described record as the columns of a row. A member whose field names no columns has a table of its own.
namespace trowel {

void describe(Is<Spot> auto& it, auto&& visit) {
    visit(it.position, Field("position").within(coordinates).in_columns("x, y, z"));
    visit(it.rotation, Field("rotation").in_columns("rotation_x, rotation_y, rotation_z, rotation_w"));
}

void describe(Is<GameRecord> auto& it, auto&& visit) {
    constexpr double largest = std::numeric_limits<double>::max();
    visit(it.name, Field("name"));
    visit(it.grid_spacing,
          Field("spacing").within({1 / largest, largest}).in_columns("spacing_x, spacing_y, spacing_z"));
    visit(it.grid_origin, Field("origin").within({-largest, largest}).in_columns("origin_x, origin_y, origin_z"));
    visit(it.ground_hash, Field("ground_hash"));
}

/// The names, with commas between them.
template <Described Record>
[[nodiscard]] std::string columns_of() {
    std::string names;
    const Record sample{};
    describe(sample, [&](const auto& /*member*/, const Field& field) {
        const std::string own = field.columns != nullptr ? field.columns : field.name;
        names += names.empty() || own.empty() ? own : ", " + own;
    });
    return names;
}

/// The members that are kept in other tables.
template <class Member>
concept HasOwnTable =
    std::same_as<Member, Attachments> || std::same_as<Member, GroupPath> || std::same_as<Member, std::optional<Spot>> ||
    std::same_as<Member, std::vector<PlayerId>> || std::same_as<Member, Build> || std::same_as<Member, CopiedTraits>;

/// Binds members to a statement's next parameters.
struct ColumnWriter {
    sqlite::Statement& statement;

    template <class Member>
    void operator()(const Member& member, const Field& /*field*/) const {
        if constexpr (!HasOwnTable<Member>) {
            write(member);
        }
    }

    void write(const Described auto& record) const { describe(record, *this); }
    void write(const auto& value) const { statement.bind_next(value); }
    void write(const Vec3& vector) const { statement.bind_next(vector.x, vector.y, vector.z); }
    void write(const Cell& cell) const { statement.bind_next(cell.x, cell.y, cell.z); }
    void write(const glm::dvec2& vector) const { statement.bind_next(vector.x, vector.y); }
    void write(const Color& color) const { statement.bind_next(color.rgb()); }

    void write(const Rotation& rotation) const {
        const auto& [x, y, z, w] = rotation.components();
        statement.bind_next(x, y, z, w);
    }

    void write(const std::optional<Levels>& levels) const {
        levels ? statement.bind_next(levels->low, levels->high) : statement.bind_next(std::nullopt, std::nullopt);
    }

    void write(const TraitValue& value) const {
        const auto* text = std::get_if<std::string>(&value);
        text != nullptr ? statement.bind_next(std::nullopt, *text)
                        : statement.bind_next(std::get<std::int64_t>(value), std::nullopt);
    }
};

/// Reads members from a row's next columns.
struct ColumnReader {
    sqlite::Statement& row;
    bool fits = true;  ///< False once a column has held what its member cannot.

    template <class Member>
    void operator()(Member& member, const Field& /*field*/) {
        if constexpr (!HasOwnTable<Member>) {
            read(member);
        }
    }

    template <class Whole>
    void read(Whole& whole) {
        const std::int64_t value = row.integer();
        whole = static_cast<Whole>(value);
        fits = fits && static_cast<std::int64_t>(whole) == value;
    }

    template <int count, class Number, glm::qualifier precision>
    void read(glm::vec<count, Number, precision>& vector) {
        for (int axis = 0; axis < count; ++axis) {
            read(vector[axis]);
        }
    }

    void read(bool& flag) { flag = row.integer() != 0; }
    void read(double& number) { number = row.real(); }
    void read(std::string& text) { text = row.text(); }
    void read(Color& color) { color = Color::from_rgb(static_cast<std::uint32_t>(row.integer())); }

    void read(Rotation& rotation) {
        Rotation::Components components{};
        for (std::int32_t& component : components) {
            read(component);
        }
        const std::optional<Rotation> sound = Rotation::from_components(components);
        fits = fits && sound;
        rotation = sound.value_or(Rotation());
    }

    template <class Whole>
    void read(std::optional<Whole>& whole) {
        if (!row.skip_null()) {
            read(whole.emplace());
        }
    }

    void read(std::optional<Levels>& levels) {
        std::optional<int> low;
        std::optional<int> high;
        read(low);
        read(high);
        levels = low && high ? std::optional(Levels{*low, *high}) : std::nullopt;
    }

    void read(TraitValue& value) {
        std::optional<std::int64_t> number;
        read(number);
        std::string text = row.text();
        value = number ? TraitValue(*number) : std::move(text);
    }
};

}  // namespace trowel
