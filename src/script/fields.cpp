#include "script/fields.hpp"

#include "base/report.hpp"
#include "base/text.hpp"
#include "formats/encoding.hpp"
#include "script/layout.hpp"
#include "world/record_descriptions.hpp"

#include <trowel/rules/command.hpp>
#include <trowel/world/names.hpp>

#include <algorithm>
#include <cassert>
#include <charconv>

namespace trowel::script {
namespace {

void expect(bool is_right, const char* name, const char* kind) {
    if (!is_right) {
        throw Unreadable(std::string("the field \"") + name + "\" must be " + kind);
    }
}

bool is_numbers(const Json& value, std::size_t count) {
    return value.is_array() && value.size() == count && std::ranges::all_of(value, &Json::is_number);
}

/// Lua cannot tell an empty object from an empty list.
bool is_table(const Json& value) {
    return value.is_object() || (value.is_array() && value.empty());
}

bool is_whole(const Json& value) {
    return value.is_number() && std::trunc(value.get<double>()) == value.get<double>();
}

/// JSON would write any other number as a null.
[[maybe_unused]] bool is_all_finite(const Json& value) {
    return value.is_structured() ? std::ranges::all_of(value, is_all_finite)
                                 : !value.is_number() || std::isfinite(value.get<double>());
}

std::string explain(const Json::parse_error& error, std::string_view line) {
    if (line.find('\0') != std::string_view::npos) {
        return "this is not UTF-8 text; it may be UTF-16";
    }
    if (std::string_view(error.what()).find("ill-formed UTF-8") != std::string_view::npos) {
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
Json parse_within_limits(std::string_view line) {
    constexpr std::size_t longest_line = std::size_t{16} << 20U;
    if (starts_array_of_objects(line) && !wide_encoding_of(line)) {
        throw Unreadable(array_as_script);
    }
    if (line.size() > longest_line) {
        throw Unreadable("a line must be at most 16 MiB");
    }
    std::size_t fields = 0;
    std::size_t objects = 0;
    return Json::parse(line, [&](int depth, Json::parse_event_t event, Json& /*parsed*/) {
        fields += event == Json::parse_event_t::key ? 1U : 0U;
        objects += event == Json::parse_event_t::object_start ? 1U : 0U;
        if (depth > 16) {
            throw Unreadable("this is nested too deeply");
        }
        if (fields > 10'000 || objects > 3 * max_commands_per_batch) {
            throw Unreadable("this has too many fields");
        }
        return true;
    });
}

}  // namespace

Fields::Fields(std::string_view line, const World* world) : world_(world) {
    try {
        object_ = parse_within_limits(line);
    } catch (const Json::parse_error& error) {
        throw Unreadable(explain(error, line));
    } catch (const Json::out_of_range&) {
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

bool Fields::has(const char* name) const {
    const auto found = object_.find(name);
    return list_ != nullptr || (found != object_.end() && !found->is_null());
}

void Fields::require_any(std::initializer_list<const char*> names) {
    if (list_ != nullptr) {
        list_->alternatives.emplace_back(names);
    } else if (std::ranges::none_of(names, [&](const char* name) { return has(name); })) {
        std::vector<std::string> quoted(names.size());
        std::ranges::transform(names, quoted.begin(), [](const char* name) { return to_line(name); });
        throw Unreadable("the field " + list_of(quoted, " or ") + " is missing");
    }
}

PlayerId Fields::player_named(const std::string& name) {
    const PlayerId player = world_ != nullptr ? world_->player_named(name) : PlayerId::none;
    if (player == PlayerId::none) {
        reject("No such player has joined: " + name);
    }
    return player;
}

void Fields::finish() const {
    if (list_ != nullptr) {
        throw FieldList::Complete();
    }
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

void Fields::note(const FieldList::Entry& entry) {
    if (list_ != nullptr) {
        list_->entries.push_back(entry);
    }
}

const Json* Fields::take(const Field& field) {
    if (field.is_required && !has(field.name)) {
        require_any({field.name});
    }
    const auto found = object_.find(field.name);
    if (found == object_.end()) {
        return nullptr;
    }
    known_.emplace_back(found.key());
    return found->is_null() ? nullptr : &*found;
}

void Fields::convert(const char* /*name*/, const Json& value, Json& read) {
    read = value;
}

void Fields::convert(const char* name, const Json& value, Lines& read) {
    expect(value.is_array() && std::ranges::all_of(value, &Json::is_object), name, "a list of objects");
    read.objects = value.get<Json::array_t>();
}

void Fields::convert(const char* name, const Json& value, bool& read) {
    expect(value.is_boolean(), name, "true or false");
    read = value.get<bool>();
}

void Fields::convert(const char* name, const Json& value, double& read) {
    expect(value.is_number(), name, "a number");
    read = value.get<double>();
}

void Fields::convert(const char* name, const Json& value, std::string& read) {
    expect(value.is_string(), name, "a string");
    read = value.get<std::string>();
}

void Fields::convert(const char* name, const Json& value, Vec3& read) {
    expect(is_numbers(value, 3), name, "three numbers, [x, y, z]");
    read = {value[0].get<double>(), value[1].get<double>(), value[2].get<double>()};
}

void Fields::convert(const char* name, const Json& value, Triple& read) {
    const auto is_number_or_null = [](const Json& entry) { return entry.is_number() || entry.is_null(); };
    expect(value.is_array() && value.size() == 3 && std::ranges::all_of(value, is_number_or_null), name,
           "three numbers or nulls, [x, y, z]");
    for (std::size_t axis = 0; axis < read.size(); ++axis) {
        read[axis] = value[axis].is_null() ? std::nullopt : std::optional(value[axis].get<double>());
    }
}

void Fields::convert(const char* name, const Json& value, Quaternion& read) {
    expect(is_numbers(value, 4), name, "four numbers, [x, y, z, w]");
    read = {value[3].get<double>(), value[0].get<double>(), value[1].get<double>(), value[2].get<double>()};
}

void Fields::convert(const char* name, const Json& value, glm::dvec2& read) {
    expect(is_numbers(value, 2), name, "two numbers, [x, z]");
    read = {value[0].get<double>(), value[1].get<double>()};
}

void Fields::convert(const char* name, const Json& value, Attachment& read) {
    expect(is_table(value), name, "an object of names and values");
    for (const auto& field : value.items()) {
        const Json& given = field.value();
        if (given.is_boolean()) {
            read[field.key()] = given.get<bool>();
        } else if (given.is_number()) {
            read[field.key()] = given.get<double>();
        } else if (given.is_string()) {
            read[field.key()] = given.get<std::string>();
        } else {
            expect(is_numbers(given, given.size()), name, "made of flags, numbers, strings and lists of numbers");
            read[field.key()] = given.get<std::vector<double>>();
        }
    }
}

void Fields::convert(const char* name, const Json& value, Attachments& read) {
    expect(is_table(value), name, "an object of names and attachments");
    Attachments::Map all;
    for (const auto& attachment : value.items()) {
        convert(name, attachment.value(), all[attachment.key()]);
    }
    read = Attachments(std::move(all));
}

std::span<const std::string_view> names_of(Axis /*any*/) {
    static constexpr std::array<std::string_view, 3> names{"x", "y", "z"};
    return names;
}

void Fields::convert(const char* name, const Json& value, Axis& read) {
    expect(value.is_string(), name, "a string");
    const std::optional<Axis> axis = value_named<Axis>(value.get<std::string>());
    if (!axis) {
        reject(std::string("The ") + name + " must be x, y or z");
    }
    read = axis.value_or(read);
}

void Fields::convert(const char* name, const Json& value, Color& read) {
    expect(value.is_string(), name, "a string");
    const std::optional<Color> color = color_written(value.get<std::string>());
    if (!color) {
        reject("A color must be written #rrggbb");
    }
    read = color.value_or(read);
}

void Fields::convert(const char* name, const Json& value, Rotation& read) {
    Quaternion quaternion{};
    convert(name, value, quaternion);
    const std::optional<Rotation> rotation = Rotation::from_quaternion(quaternion);
    if (!rotation) {
        reject("A rotation must not be all zeros");
    }
    read = rotation.value_or(read);
}

template <class Read>
void Fields::read_within(const Json& object, Read read) {
    Fields inner(object.is_object() ? object : Json::object());
    read(inner);
    if (std::optional<std::string> rejection = std::exchange(inner.rejection_, std::nullopt)) {
        reject(std::move(*rejection));
    }
    inner.finish();
}

template <class Record>
void Fields::convert(const char* name, const Json& value, GivenRecord<Record>& read) {
    expect(is_table(value) || value == false, name, "an object of its fields, or false");
    read.properties[name] = value != false;
    read_within(value, [&](Fields& inner) {
        const Record sample;
        describe(sample, [&]<class Member>(const Member& /*member*/, const Field& field) {
            using Plain = std::conditional_t<std::is_arithmetic_v<Member>, Member, std::string>;
            if (std::optional<Plain> given = inner.optional<Plain>(field.name)) {
                read.properties[std::string(name) + "." + field.name] = std::move(*given);
            }
        });
    });
}

template void Fields::convert(const char* name, const Json& value, GivenRecord<Light>& read);
template void Fields::convert(const char* name, const Json& value, GivenRecord<Sign>& read);

void Fields::convert(const char* name, const Json& value, GroupPath& read) {
    expect(value.is_array() && value.size() <= max_group_depth && std::ranges::all_of(value, &Json::is_object), name,
           "a list of up to 32 groups");
    for (const Json& level : value) {
        read_within(level, [&](Fields& inner) {
            const auto id = inner.required<GroupId>("group");
            read = GroupPath(read, id, inner.optional<std::string>("name").value_or(""));
        });
    }
    if (!read.is_sound()) {
        reject("Each group needs an id of its own, and a name of up to 100 bytes");
    }
}

void Fields::convert(const char* name, const Json& value, GroupId& read) {
    std::int64_t group = 0;
    convert(name, value, group);
    if (!std::in_range<std::uint32_t>(group)) {
        reject("No such group: " + std::to_string(group));
    }
    read = static_cast<GroupId>(group);
}

void Fields::convert(const char* name, const Json& value, TeamId& read) {
    expect(value.is_string(), name, "a string");
    const auto team = value.get<std::string>();
    std::uint32_t lost = 0;
    const char* end = team.data() + team.size();
    if (team.starts_with('#') && std::from_chars(team.data() + 1, end, lost).ptr == end && lost != 0) {
        read = TeamId{lost};
    } else if (world_ != nullptr && std::ranges::count(world_->teams(), team, &Team::name) > 0) {
        read = team_id(team);
    } else if (team.empty()) {
        read = TeamId::none;
    } else {
        reject("No such team: " + team);
    }
}

void Fields::convert(const char* name, const Json& value, PlayerId& read) {
    expect(value.is_string(), name, "a string");
    const auto player = value.get<std::string>();
    read = player.empty() ? PlayerId::none : player_named(player);
}

void Fields::convert(const char* name, const Json& value, std::vector<PlayerId>& read) {
    expect(value.is_array() && std::ranges::all_of(value, &Json::is_string), name, "a list of strings");
    for (const Json& player : value) {
        read.push_back(player_named(player.get<std::string>()));
    }
}

/// What is too large is brought to where it is still too large for any use, and safe to add.
void Fields::convert(const char* name, const Json& value, std::int64_t& read) {
    expect(value.is_number(), name, "a whole number");
    if (!is_whole(value)) {
        reject(std::string("The ") + name + " must be whole");
    }
    read = static_cast<std::int64_t>(std::clamp(value.get<double>(), -0x1p60, 0x1p60));
}

void Fields::convert(const char* name, const Json& value, int& read) {
    std::int64_t wide = 0;
    convert(name, value, wide);
    read = static_cast<int>(std::clamp<std::int64_t>(wide, -1'000'000'000, 1'000'000'000));
}

void Fields::convert(const char* name, const Json& value, Cell& read) {
    expect(is_numbers(value, 3), name, "three whole numbers, [x, y, z]");
    convert(name, value[0], read.x);
    convert(name, value[1], read.y);
    convert(name, value[2], read.z);
}

void Fields::convert(const char* name, const Json& value, std::optional<Levels>& read) {
    expect(is_numbers(value, 2) || is_numbers(value, 0), name, "two whole numbers, [low, high]");
    if (!value.empty()) {
        read.emplace(Levels{});
        convert(name, value[0], read->low);
        convert(name, value[1], read->high);
    }
}

void Fields::convert(const char* name, const Json& value, TraitValue& read) {
    expect(value.is_string() || value.is_number(), name, "a whole number or a string");
    if (value.is_string()) {
        read = value.get<std::string>();
    } else {
        convert(name, value, read.emplace<std::int64_t>());
    }
}

void Fields::convert(const char* name, const Json& value, Traits& read) {
    expect(is_table(value), name, "an object of names and values");
    for (const auto& trait : value.items()) {
        convert(name, trait.value(), read[trait.key()]);
    }
}

void Fields::convert(const char* name, const Json& value, ObjectId& read) {
    expect(is_whole(value), name, "a whole number");
    const auto number = value.get<double>();
    if (number < 0 || number > static_cast<double>(max_trait_number)) {
        reject("No object has the id " + value.dump());
    } else {
        read = static_cast<ObjectId>(value.get<std::uint64_t>());
    }
}

void Fields::convert(const char* name, const Json& value, std::vector<ObjectId>& read) {
    expect(value.is_array() && std::ranges::all_of(value, is_whole), name, "a list of whole numbers");
    for (const Json& id : value) {
        convert(name, id, read.emplace_back());
    }
}

std::string name_of_team(TeamId team, const World& world) {
    const Team* found = world.team(team);
    return found != nullptr ? found->name : "#" + std::to_string(static_cast<std::uint32_t>(team));
}

std::string_view trimmed(std::string_view line) {
    constexpr std::string_view space = " \t\r";
    line = without_byte_order_mark(line);
    line.remove_prefix(std::min(line.find_first_not_of(space), line.size()));
    return line.substr(0, line.find_last_not_of(space) + 1);
}

std::string to_line(const Json& value) {
    assert(is_all_finite(value));
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace trowel::script
