#include "formats/toml/section.hpp"

#include "base/text.hpp"

#include <trowel/world/names.hpp>

#include <algorithm>
#include <sstream>

namespace trowel::game_file {
namespace {

constexpr std::size_t most_names_listed = 16;

std::string in_words(Range range) {
    std::ostringstream text;
    text.precision(16);
    text << "from " << range.low << " to " << range.high;
    return text.str();
}

bool fits(const std::optional<double>& number, Range range, bool whole) {
    return number && *number >= range.low && *number <= range.high && (!whole || std::trunc(*number) == *number);
}

}  // namespace

std::optional<double> number_in(const toml::node& node) {
    if (const auto* integer = node.as_integer()) {
        return static_cast<double>(integer->get());
    }
    return node.value_exact<double>();
}

std::string suggestion(std::string_view wrong, const std::vector<std::string>& names) {
    const std::string typed = folded(shortened(wrong, max_name_bytes));
    const auto distance = [&](const std::string& name) { return edit_distance(typed, folded(name)); };
    const auto nearest = std::ranges::min_element(names, {}, distance);
    if (nearest == names.end()) {
        return "";
    }
    if (distance(*nearest) <= std::max<std::size_t>(1, (typed.size() + 2) / 3)) {
        return "; did you mean \"" + *nearest + "\"?";
    }
    std::string list = "; the choices are " + names.front();
    for (std::size_t index = 1; index < std::min(names.size(), most_names_listed); ++index) {
        list += ", " + names[index];
    }
    return names.size() > most_names_listed ? list + " and more" : list;
}

void Section::read_table(const toml::table& table, std::string name, std::vector<Mistake>& mistakes,
                         const Reader& reader) {
    Section section(table, std::move(name), mistakes);
    reader(section);
    for (const std::string& key : section.keys()) {
        if (std::ranges::count(section.known_, key) == 0) {
            section.complain(key, "is not a known key" + suggestion(key, section.known_));
        }
    }
}

std::vector<std::string> Section::keys() const {
    std::vector<const toml::key*> found;
    for (const auto& entry : table_) {
        found.push_back(&entry.first);
    }
    std::ranges::sort(found, [](const toml::key* left, const toml::key* right) {
        return left->source().begin < right->source().begin;
    });
    std::vector<std::string> names(found.size());
    std::ranges::transform(found, names.begin(), [](const toml::key* key) { return std::string(key->str()); });
    return names;
}

const toml::node* Section::take(std::string_view key) {
    known_.emplace_back(key);
    return table_.get(key);
}

std::string Section::full_name(std::string_view key) const {
    return (name_.empty() ? "" : name_ + ".") + std::string(shortened(key, max_name_bytes));
}

void Section::complain(std::string_view key, const std::string& text) {
    const toml::node* node = table_.get(key);
    complain(node != nullptr ? *node : table_, key, text);
}

void Section::complain(const toml::node& node, std::string_view key, const std::string& text) {
    mistakes_.push_back({std::max<std::size_t>(node.source().begin.line, 1), full_name(key) + " " + text});
}

bool Section::read(std::string_view key, bool& value) {
    const toml::node* node = take(key);
    if (node != nullptr && !node->is_boolean()) {
        complain(key, "must be true or false, without quotes");
        return false;
    }
    value = node != nullptr ? node->value_or(value) : value;
    return node != nullptr;
}

bool Section::read(std::string_view key, std::string& value, std::size_t max_bytes) {
    const toml::node* node = take(key);
    if (node != nullptr && (!node->is_string() || node->as_string()->get().size() > max_bytes)) {
        complain(key, "must be a text in quotes, of at most " + std::to_string(max_bytes) + " bytes");
        return false;
    }
    value = node != nullptr ? node->as_string()->get() : value;
    return node != nullptr;
}

bool Section::read(std::string_view key, std::vector<std::string>& values) {
    const toml::node* node = take(key);
    if (node == nullptr) {
        return false;
    }
    if (!node->is_array() || !std::ranges::all_of(*node->as_array(), &toml::node::is_string)) {
        complain(key, R"(must be a list of texts, such as ["one", "two"])");
        return false;
    }
    values.clear();
    for (const toml::node& entry : *node->as_array()) {
        values.push_back(entry.as_string()->get());
    }
    return true;
}

bool Section::read(std::string_view key, Color& value) {
    const toml::node* node = take(key);
    const std::optional<Color> color =
        node != nullptr ? color_written(node->value_or(std::string_view())) : std::nullopt;
    if (node != nullptr && !color) {
        complain(key, "must be a colour in quotes, such as \"#a33b2f\"");
    }
    value = color.value_or(value);
    return color.has_value();
}

std::optional<double> Section::take_number(std::string_view key, Range range, bool whole) {
    const toml::node* node = take(key);
    if (node != nullptr && !fits(number_in(*node), range, whole)) {
        complain(key, std::string("must be a ") + (whole ? "whole " : "") + "number " + in_words(range) +
                          (node->is_string() ? ", without quotes" : ""));
        return std::nullopt;
    }
    return node != nullptr ? number_in(*node) : std::nullopt;
}

bool Section::read(std::string_view key, double& value, Range range) {
    const std::optional<double> number = take_number(key, range, false);
    value = number.value_or(value);
    return number.has_value();
}

bool Section::read(std::string_view key, std::optional<double>& value, Range range) {
    value = take_number(key, range, false);
    return value.has_value();
}

bool Section::check_name(const std::string& key, std::size_t max_bytes) {
    if (key.empty() || key.size() > max_bytes) {
        static_cast<void>(take(key));
        complain(key, "needs a name of 1 to " + std::to_string(max_bytes) + " bytes");
        return false;
    }
    return true;
}

bool Section::read(std::string_view key, Traits& traits) {
    constexpr Range numbers{-static_cast<double>(max_trait_number), static_cast<double>(max_trait_number)};
    table(key, [&](Section& section) {
        for (const std::string& name : section.keys()) {
            const bool is_text = section.take(name)->is_string();
            std::string text;
            std::int64_t number = 0;
            if (section.check_name(name, max_trait_bytes) &&
                (is_text ? section.read(name, text, max_trait_text_bytes) : section.read(name, number, numbers))) {
                traits[name] = is_text ? TraitValue(text) : number;
            }
        }
    });
    return has(key);
}

bool Section::read(std::string_view key, std::span<double> values, Range range, bool whole) {
    const toml::node* node = take(key);
    if (node == nullptr) {
        return false;
    }
    const toml::array* list = node->as_array();
    const auto is_fit = [&](const toml::node& entry) { return fits(number_in(entry), range, whole); };
    if (list == nullptr || list->size() != values.size() || !std::ranges::all_of(*list, is_fit)) {
        complain(key, "must be a list of " + std::to_string(values.size()) + (whole ? " whole" : "") +
                          " numbers, each " + in_words(range));
        return false;
    }
    std::ranges::transform(*list, values.begin(), [](const toml::node& entry) { return number_in(entry).value_or(0); });
    return true;
}

bool Section::read(std::string_view key, Vec3& value, Range range) {
    std::array numbers{value.x, value.y, value.z};
    const bool is_set = read(key, numbers, range, false);
    value = {numbers[0], numbers[1], numbers[2]};
    return is_set;
}

std::optional<std::size_t> Section::take_choice(std::string_view key, std::span<const std::string_view> names) {
    std::string text;
    return read(key, text) ? choice_of(key, text, names) : std::nullopt;
}

std::optional<std::size_t> Section::choice_of(std::string_view key, const std::string& text,
                                              std::span<const std::string_view> names) {
    const auto found = std::ranges::find(names, folded(text), folded);
    if (found == names.end()) {
        complain(key, "cannot be \"" + text + "\"" + suggestion(text, {names.begin(), names.end()}));
        return std::nullopt;
    }
    return found - names.begin();
}

void Section::table(std::string_view key, const Reader& reader) {
    const toml::node* node = take(key);
    if (node != nullptr && node->is_table()) {
        read_table(*node->as_table(), full_name(key), mistakes_, reader);
    } else if (node != nullptr) {
        complain(key, "must be a table: a [section], or { key = value }");
    }
}

void Section::each_table(std::string_view key, const Reader& reader) {
    const toml::node* node = take(key);
    if (node == nullptr) {
        return;
    }
    if (!node->is_array() || !std::ranges::all_of(*node->as_array(), &toml::node::is_table)) {
        complain(key, "must be a list of tables, such as [{ size = [1, 1, 1] }]");
        return;
    }
    for (const toml::node& entry : *node->as_array()) {
        read_table(*entry.as_table(), full_name(key), mistakes_, reader);
    }
}

}  // namespace trowel::game_file
