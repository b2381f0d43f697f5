#include "formats/json/fields.hpp"

#include "formats/encoding.hpp"
#include "formats/json/layout.hpp"
#include "world/text.hpp"

#include <algorithm>

namespace trowel::json {
namespace {

void expect(bool is_right, const char* name, const char* kind) {
    if (!is_right) {
        throw Unreadable(std::string("the field \"") + name + "\" must be " + kind);
    }
}

bool is_numbers(const Value& value, std::size_t count) {
    return value.is_array() && value.size() == count && std::ranges::all_of(value, &Value::is_number);
}

bool is_whole(const Value& value) {
    return value.is_number() && std::trunc(value.get<double>()) == value.get<double>();
}

std::string explain(const Value::parse_error& error, std::string_view line) {
    if (line.find('\0') != std::string_view::npos) {
        return "this is not UTF-8 text; it may be UTF-16";
    }
    if (utf8_length_of(line) < line.size()) {
        return "this is not UTF-8 text; it may be Windows-1252";
    }
    const std::string_view from_fault = line.substr(std::min(error.byte - 1, line.size()));
    if (from_fault.starts_with("NaN") || from_fault.starts_with("Infinity")) {
        return "a number must be finite";
    }
    if (const std::optional<std::string> flaw = find_layout_flaw(line, error.byte - 1)) {
        return *flaw;
    }
    if (from_fault.empty()) {
        return "this is not JSON: it ends too soon";
    }
    return "this is not JSON: the fault is near column " + std::to_string(error.byte);
}

/// Copying or comparing a value recurses, and each field or object that is parsed looks through those before it.
Value parse_within_limits(std::string_view line) {
    constexpr std::size_t longest_line = std::size_t{16} << 20U;
    if (starts_array_of_objects(line) && !wide_encoding_of(line)) {
        throw Unreadable(array_as_script);
    }
    if (line.size() > longest_line) {
        throw Unreadable("a line must be at most 16 MiB");
    }
    std::size_t fields = 0;
    std::size_t objects = 0;
    return Value::parse(line, [&](int depth, Value::parse_event_t event, Value& /*parsed*/) {
        fields += event == Value::parse_event_t::key ? 1U : 0U;
        objects += event == Value::parse_event_t::object_start ? 1U : 0U;
        if (depth > 16) {
            throw Unreadable("this is nested too deeply");
        }
        if (fields > 10'000 || objects > 100) {
            throw Unreadable("this has too many fields");
        }
        return true;
    });
}

}  // namespace

Fields::Fields(std::string_view line) {
    try {
        object_ = parse_within_limits(line);
    } catch (const Value::parse_error& error) {
        throw Unreadable(explain(error, line));
    } catch (const Value::out_of_range&) {
        throw BadValue("A number must be finite");
    }
    if (!object_.is_object()) {
        throw Unreadable("a line must be one JSON object");
    }
}

void Fields::reject(std::string detail) {
    if (!rejection_) {
        rejection_ = std::move(detail);
    }
}

void Fields::finish() const {
    for (const auto& field : object_.items()) {
        if (std::ranges::find(known_, field.key()) == known_.end()) {
            throw Unreadable("the field \"" + std::string(first_characters(field.key(), max_detail_characters)) +
                             "\" is unknown");
        }
    }
    if (rejection_) {
        throw BadValue(*rejection_);
    }
}

const Value* Fields::take(const char* name) {
    known_.emplace_back(name);
    const auto found = object_.find(name);
    return found == object_.end() || found->is_null() ? nullptr : &*found;
}

void Fields::convert(const char* name, const Value& value, bool& read) {
    expect(value.is_boolean(), name, "true or false");
    read = value.get<bool>();
}

void Fields::convert(const char* name, const Value& value, double& read) {
    expect(value.is_number(), name, "a number");
    read = value.get<double>();
}

void Fields::convert(const char* name, const Value& value, std::string& read) {
    expect(value.is_string(), name, "a string");
    read = value.get<std::string>();
}

void Fields::convert(const char* name, const Value& value, Vec3& read) {
    expect(is_numbers(value, 3), name, "three numbers, [x, y, z]");
    read = {value[0].get<double>(), value[1].get<double>(), value[2].get<double>()};
}

void Fields::convert(const char* name, const Value& value, Triple& read) {
    const auto is_number_or_null = [](const Value& entry) { return entry.is_number() || entry.is_null(); };
    expect(value.is_array() && value.size() == 3 && std::ranges::all_of(value, is_number_or_null), name,
           "three numbers or nulls, [x, y, z]");
    for (std::size_t axis = 0; axis < read.size(); ++axis) {
        read[axis] = value[axis].is_null() ? std::nullopt : std::optional(value[axis].get<double>());
    }
}

void Fields::convert(const char* name, const Value& value, Quaternion& read) {
    expect(is_numbers(value, 4), name, "four numbers, [x, y, z, w]");
    read = {value[3].get<double>(), value[0].get<double>(), value[1].get<double>(), value[2].get<double>()};
}

void Fields::convert(const char* name, const Value& value, glm::dvec2& read) {
    expect(is_numbers(value, 2), name, "two numbers, [x, z]");
    read = {value[0].get<double>(), value[1].get<double>()};
}

void Fields::convert(const char* name, const Value& value, std::vector<std::string>& read) {
    expect(value.is_array() && std::ranges::all_of(value, &Value::is_string), name, "a list of strings");
    read = value.get<std::vector<std::string>>();
}

/// What is too large is brought to where it is still too large for any use, and safe to add.
void Fields::convert(const char* name, const Value& value, std::int64_t& read) {
    expect(value.is_number(), name, "a whole number");
    if (!is_whole(value)) {
        reject(std::string("The ") + name + " must be whole");
    }
    read = static_cast<std::int64_t>(std::clamp(value.get<double>(), -0x1p60, 0x1p60));
}

void Fields::convert(const char* name, const Value& value, int& read) {
    std::int64_t wide = 0;
    convert(name, value, wide);
    read = static_cast<int>(std::clamp<std::int64_t>(wide, -1'000'000'000, 1'000'000'000));
}

void Fields::convert(const char* name, const Value& value, Cell& read) {
    expect(is_numbers(value, 3), name, "three whole numbers, [x, y, z]");
    convert(name, value[0], read.x);
    convert(name, value[1], read.y);
    convert(name, value[2], read.z);
}

void Fields::convert(const char* name, const Value& value, std::optional<Levels>& read) {
    expect(is_numbers(value, 2) || is_numbers(value, 0), name, "two whole numbers, [low, high]");
    if (!value.empty()) {
        read.emplace(Levels{});
        convert(name, value[0], read->low);
        convert(name, value[1], read->high);
    }
}

void Fields::convert(const char* name, const Value& value, TraitValue& read) {
    expect(value.is_string() || value.is_number(), name, "a whole number or a string");
    if (value.is_string()) {
        read = value.get<std::string>();
    } else {
        convert(name, value, read.emplace<std::int64_t>());
    }
}

void Fields::convert(const char* name, const Value& value, Traits& read) {
    expect(value.is_object(), name, "an object of names and values");
    for (const auto& trait : value.items()) {
        convert(name, trait.value(), read[trait.key()]);
    }
}

void Fields::convert(const char* name, const Value& value, ObjectId& read) {
    expect(is_whole(value), name, "a whole number");
    const auto number = value.get<double>();
    if (number < 0 || number > static_cast<double>(max_trait_number)) {
        reject("No object has the id " + value.dump());
    } else {
        read = static_cast<ObjectId>(value.get<std::uint64_t>());
    }
}

void Fields::convert(const char* name, const Value& value, std::vector<ObjectId>& read) {
    expect(value.is_array() && std::ranges::all_of(value, is_whole), name, "a list of whole numbers");
    for (const Value& id : value) {
        convert(name, id, read.emplace_back());
    }
}

std::string_view trimmed(std::string_view line) {
    constexpr std::string_view space = " \t\r";
    line = without_byte_order_mark(line);
    line.remove_prefix(std::min(line.find_first_not_of(space), line.size()));
    return line.substr(0, line.find_last_not_of(space) + 1);
}

std::string to_line(const Value& value) {
    return value.dump(-1, ' ', false, Value::error_handler_t::replace);
}

}  // namespace trowel::json
