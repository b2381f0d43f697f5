#pragma once

#include "formats/toml/toml.hpp"

#include <trowel/formats/game_file.hpp>

namespace trowel::game_file {

struct Range {
    double low;
    double high;
};

/// One table of a game file, read strictly. A mistake is noted with its line, and leaves the value that it was for
/// alone, so that reading goes on to find the rest.
class Section {
public:
    using Reader = std::function<void(Section&)>;

    /// Calls `reader`, and then notes each key that it did not ask for. `name` says where in the file this is.
    static void read_table(const toml::table& table, std::string name, std::vector<Mistake>& mistakes,
                           const Reader& reader);

    [[nodiscard]] bool has(std::string_view key) const { return table_.contains(key); }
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
    bool read(std::string_view key, double& value, Range range);
    bool read(std::string_view key, Vec3& value, Range range);
    /// A list of as many numbers as `values` has room for.
    bool read(std::string_view key, std::span<double> values, Range range, bool whole);

    template <std::integral Whole>
    bool read(std::string_view key, Whole& value, Range range) {
        const std::optional<double> number = take_number(key, range, true);
        value = number ? static_cast<Whole>(*number) : value;
        return number.has_value();
    }

    /// One of the names that `name_of` gives the first `count` values of an enum.
    template <class Enum, class NameOf>
    bool choose(std::string_view key, Enum& value, int count, NameOf name_of) {
        std::vector<std::string> names(static_cast<std::size_t>(count));
        for (std::size_t index = 0; index < names.size(); ++index) {
            names[index] = name_of(static_cast<Enum>(index));
        }
        const std::optional<std::size_t> chosen = take_choice(key, names);
        value = chosen ? static_cast<Enum>(*chosen) : value;
        return chosen.has_value();
    }

    void table(std::string_view key, const Reader& reader);
    /// For a list of tables.
    void each_table(std::string_view key, const Reader& reader);

private:
    Section(const toml::table& table, std::string name, std::vector<Mistake>& mistakes)
        : table_(table), name_(std::move(name)), mistakes_(mistakes) {}

    [[nodiscard]] std::string full_name(std::string_view key) const;
    [[nodiscard]] std::optional<double> take_number(std::string_view key, Range range, bool whole);
    [[nodiscard]] std::optional<std::size_t> take_choice(std::string_view key, const std::vector<std::string>& names);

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
