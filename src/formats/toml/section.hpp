#pragma once

#include "formats/toml/toml.hpp"
#include "rules/game_description.hpp"

#include <trowel/formats/game_file.hpp>

namespace trowel::game_file {

/// One table of a game file, read strictly. A mistake is noted with its line, and leaves the value that it was for
/// alone, so that reading goes on to find the rest.
class Section {
public:
    using Reader = std::function<void(Section&)>;

    /// Calls `reader`, and then notes each key that it did not ask for. `name` says where in the file this is.
    static void read_table(const toml::table& table, std::string name, std::vector<Mistake>& mistakes,
                           const Reader& reader);

    [[nodiscard]] bool has(std::string_view key) const { return table_.contains(key); }
    [[nodiscard]] bool has_table(std::string_view key) const { return table_[key].is_table(); }
    /// In the order of the file.
    [[nodiscard]] std::vector<std::string> keys() const;
    /// Null if it is missing.
    [[nodiscard]] const toml::node* take(std::string_view key);
    /// Notes "`key` ..." on the key's line.
    void complain(std::string_view key, const std::string& text);
    void complain(const toml::node& node, std::string_view key, const std::string& text);

    // Each of these answers whether it set the value.
    bool read(std::string_view key, bool& value);
    bool read(std::string_view key, std::string& value, std::size_t max_bytes = max_name_bytes);
    bool read(std::string_view key, std::vector<std::string>& values);
    bool read(std::string_view key, Color& value);
    bool read(std::string_view key, Traits& traits);
    bool read(std::string_view key, double& value, Range range);
    bool read(std::string_view key, std::optional<double>& value, Range range);
    bool read(std::string_view key, Vec3& value, Range range);
    /// A list of as many numbers as `values` has room for.
    bool read(std::string_view key, std::span<double> values, Range range, bool whole);

    template <std::integral Whole>
    bool read(std::string_view key, Whole& value, Range range) {
        const std::optional<double> number = take_number(key, range, true);
        value = number ? static_cast<Whole>(*number) : value;
        return number.has_value();
    }

    /// A list of an enum's names, each at most once.
    template <NamedEnum Enum>
    bool read(std::string_view key, std::vector<Enum>& values) {
        std::vector<std::string> texts;
        if (!read(key, texts)) {
            return false;
        }
        values.clear();
        for (const std::string& text : texts) {
            const std::optional<std::size_t> chosen = choice_of(key, text, names_of(Enum()));
            if (chosen && std::ranges::count(values, static_cast<Enum>(*chosen)) == 0) {
                values.push_back(static_cast<Enum>(*chosen));
            }
        }
        return true;
    }

    /// Reads a member by its field's description, under this key.
    template <class Member>
    void read_field(std::string_view key, Member& member, const Field& field) {
        if constexpr (NamedEnum<Member>) {
            const std::optional<std::size_t> chosen = take_choice(key, names_of(member));
            member = chosen ? static_cast<Member>(*chosen) : member;
        } else if constexpr (std::same_as<Member, std::string>) {
            read(key, member, static_cast<std::size_t>(field.range.high));
        } else if constexpr (requires { read(key, member); }) {
            read(key, member);
        } else if constexpr (requires { read(key, member, field.range); }) {
            read(key, member, field.range);
        } else {
            throw std::logic_error("A game file cannot hold the type of " + std::string(key) +
                                   ", so it must be custom");
        }
    }

    /// Reads each of a record's fields whose name is `prefix` and then a key, except for the custom ones.
    void read_fields(Described auto& record, std::string_view prefix = "") {
        describe(record, [&](auto& member, const Field& field) {
            const std::string_view name = field.name;
            if (!field.is_custom && name.starts_with(prefix) &&
                name.find('.', prefix.size()) == std::string_view::npos) {
                read_field(name.substr(prefix.size()), member, field);
            }
        });
    }

    /// Whether a key that the game chose is fit to be a name. If not, that is noted.
    bool check_name(const std::string& key, std::size_t max_bytes);

    void table(std::string_view key, const Reader& reader);
    /// For a list of tables.
    void each_table(std::string_view key, const Reader& reader);

private:
    Section(const toml::table& table, std::string name, std::vector<Mistake>& mistakes)
        : table_(table), name_(std::move(name)), mistakes_(mistakes) {}

    [[nodiscard]] std::string full_name(std::string_view key) const;
    [[nodiscard]] std::optional<double> take_number(std::string_view key, Range range, bool whole);
    [[nodiscard]] std::optional<std::size_t> take_choice(std::string_view key, std::span<const std::string_view> names);
    [[nodiscard]] std::optional<std::size_t> choice_of(std::string_view key, const std::string& text,
                                                       std::span<const std::string_view> names);

    const toml::table& table_;
    std::string name_;
    std::vector<Mistake>& mistakes_;
    std::vector<std::string> known_;
};

/// An integer or a float, as a double.
[[nodiscard]] std::optional<double> number_in(const toml::node& node);

/// "; did you mean ...?" if one of the names is close, and otherwise a list of them.
[[nodiscard]] std::string suggestion(std::string_view wrong, const std::vector<std::string>& names);

}  // namespace trowel::game_file
