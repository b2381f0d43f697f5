#pragma once

#include "world/record_descriptions.hpp"

#include <trowel/rules/properties.hpp>

#include <nlohmann/json.hpp>

#include <stdexcept>

namespace trowel::script {

/// Keeps its fields in the order in which they were written.
using Json = nlohmann::ordered_json;

/// A line that cannot be understood: not JSON, or with a field missing, unknown or of the wrong type.
class Unreadable : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A line that is understood, and has a bad value. It is refused as `invalid`.
class BadValue : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The lines within a batch, each a JSON object.
struct Lines {
    Json::array_t objects;
};

/// A light or a sign as a line gives it, which is the properties that set it.
template <class Record>
struct GivenRecord {
    Properties properties;
};

enum class Axis : std::uint8_t { x, y, z };
[[nodiscard]] std::span<const std::string_view> names_of(Axis /*any*/);

/// What a script calls the type of a field. It is null for a type that a script cannot give.
template <class Type>
inline constexpr const char* type_name = NamedEnum<Type> ? "choice" : nullptr;
template <class Type>
inline constexpr const char* type_name<std::optional<Type>> = type_name<Type>;
// clang-format off
template <> inline constexpr const char* type_name<bool> = "boolean";
template <> inline constexpr const char* type_name<int> = "integer";
template <> inline constexpr const char* type_name<std::int64_t> = "integer";
template <> inline constexpr const char* type_name<GroupId> = "integer";
template <> inline constexpr const char* type_name<double> = "number";
template <> inline constexpr const char* type_name<std::string> = "string";
template <> inline constexpr const char* type_name<Color> = "string";
template <> inline constexpr const char* type_name<Vec3> = "vector";
template <> inline constexpr const char* type_name<Cell> = "vector";
template <> inline constexpr const char* type_name<Triple> = "triple";
template <> inline constexpr const char* type_name<glm::dvec2> = "extent";
template <> inline constexpr const char* type_name<Quaternion> = "quaternion";
template <> inline constexpr const char* type_name<Rotation> = "quaternion";
template <> inline constexpr const char* type_name<std::optional<Levels>> = "levels";
template <> inline constexpr const char* type_name<ObjectId> = "id";
template <> inline constexpr const char* type_name<std::vector<ObjectId>> = "ids";
template <> inline constexpr const char* type_name<PlayerId> = "player";
template <> inline constexpr const char* type_name<std::vector<PlayerId>> = "players";
template <> inline constexpr const char* type_name<TeamId> = "team";
template <> inline constexpr const char* type_name<Json> = "json";
template <> inline constexpr const char* type_name<Lines> = "ops";
template <> inline constexpr const char* type_name<TraitValue> = "trait";
template <> inline constexpr const char* type_name<Traits> = "traits";
template <> inline constexpr const char* type_name<Attachment> = "attachment";
template <> inline constexpr const char* type_name<Attachments> = "attachments";
template <> inline constexpr const char* type_name<GivenRecord<Light>> = "light";
template <> inline constexpr const char* type_name<GivenRecord<Sign>> = "sign";
template <> inline constexpr const char* type_name<GroupPath> = "group_path";
// clang-format on

/// The fields that an operation asks for. The generated types and the test of the manual are made from these.
struct FieldList {
    struct Entry {
        Field field;
        const char* type;
        std::span<const std::string_view> choices{};
    };

    /// Thrown by `Fields::finish`, so that an operation which is only being listed stops before it acts.
    struct Complete {};

    std::vector<Entry> entries{};                          ///< A field that is asked for twice is here twice.
    std::vector<std::vector<const char*>> alternatives{};  ///< A line needs at least one field of each of these lists.
};

/// The fields of one line of a script, read strictly. Read them all, then call `finish`, and only then act.
class Fields {
public:
    /// Players' names are looked up in the world. Without one, no player can be read.
    Fields(std::string_view line, const World* world);
    /// For a line that has been parsed already. It must be an object.
    Fields(Json object, const World& world) : object_(std::move(object)), world_(&world) {}
    /// Has no values, and notes in the list each field that is asked for.
    explicit Fields(FieldList& list) : list_(&list) {}

    /// A field that is null counts as left out.
    template <class Type>
    [[nodiscard]] std::optional<Type> optional(const Field& field) {
        if constexpr (NamedEnum<Type>) {
            note({field, type_name<Type>, names_of(Type())});
        } else {
            note({field, type_name<Type>});
        }
        const Json* value = take(field);
        if (value == nullptr) {
            return std::nullopt;
        }
        Type read = Type();
        convert(field.name, *value, read);
        return std::optional<Type>(std::in_place, std::move(read));
    }

    template <class Type>
    [[nodiscard]] Type required(Field field) {
        return optional<Type>(field.required()).value_or(Type());
    }

    /// Leaves the member as it is if the field is left out.
    template <class Member>
    void read(Member& member, const Field& field) {
        if constexpr (type_name<Member> == nullptr) {
            throw std::logic_error(std::string("A script cannot give ") + field.name + ", so it must be custom");
        } else if (std::optional<Member> given = optional<Member>(field)) {
            member = std::move(*given);
        }
    }

    /// Whether the line gives the field. While fields are being listed, it gives all.
    [[nodiscard]] bool has(const char* name) const;
    [[nodiscard]] bool gives_null(const char* name) const { return object_.contains(name) && object_[name].is_null(); }
    /// Throws `Unreadable` if the line gives none of these.
    void require_any(std::initializer_list<const char*> names);
    /// Notes a bad value. It waits for `finish`, since an unreadable field is the greater fault.
    void reject(std::string detail);
    void finish() const;

    /// Rejects a name that no player has.
    [[nodiscard]] PlayerId player_named(const std::string& name);

private:
    /// For an object within a line.
    explicit Fields(Json object) : object_(std::move(object)) {}

    /// Calls `read` with the fields of an object within the line, and takes over what they reject.
    template <class Read>
    void read_within(const Json& object, Read read);

    void note(const FieldList::Entry& entry);
    const Json* take(const Field& field);

    template <NamedEnum Enum>
    void convert(const char* name, const Json& value, Enum& read) {
        std::string text;
        convert(name, value, text);
        if (const std::optional<Enum> found = value_named<Enum>(text)) {
            read = *found;
        } else {
            reject(std::string("No such ") + name + ": " + text);
        }
    }

    template <class Type>
    void convert(const char* name, const Json& value, std::optional<Type>& read) {
        convert(name, value, read.emplace());
    }

    static void convert(const char* name, const Json& value, Json& read);
    static void convert(const char* name, const Json& value, Lines& read);
    static void convert(const char* name, const Json& value, bool& read);
    static void convert(const char* name, const Json& value, double& read);
    static void convert(const char* name, const Json& value, std::string& read);
    static void convert(const char* name, const Json& value, Vec3& read);
    /// A null leaves its axis alone.
    static void convert(const char* name, const Json& value, Triple& read);
    static void convert(const char* name, const Json& value, Quaternion& read);
    static void convert(const char* name, const Json& value, glm::dvec2& read);
    static void convert(const char* name, const Json& value, Attachment& read);
    static void convert(const char* name, const Json& value, Attachments& read);
    void convert(const char* name, const Json& value, Axis& read);
    /// False takes it away.
    template <class Record>
    void convert(const char* name, const Json& value, GivenRecord<Record>& read);
    void convert(const char* name, const Json& value, GroupPath& read);
    void convert(const char* name, const Json& value, Color& read);
    void convert(const char* name, const Json& value, Rotation& read);
    void convert(const char* name, const Json& value, GroupId& read);
    /// An empty name is no team.
    void convert(const char* name, const Json& value, TeamId& read);
    /// An empty name is nobody.
    void convert(const char* name, const Json& value, PlayerId& read);
    void convert(const char* name, const Json& value, std::vector<PlayerId>& read);
    void convert(const char* name, const Json& value, std::int64_t& read);
    void convert(const char* name, const Json& value, int& read);
    void convert(const char* name, const Json& value, Cell& read);
    /// An empty list is no levels.
    void convert(const char* name, const Json& value, std::optional<Levels>& read);
    void convert(const char* name, const Json& value, TraitValue& read);
    void convert(const char* name, const Json& value, Traits& read);
    void convert(const char* name, const Json& value, ObjectId& read);
    void convert(const char* name, const Json& value, std::vector<ObjectId>& read);

    Json object_ = Json::object();
    const World* world_ = nullptr;
    FieldList* list_ = nullptr;
    std::vector<std::string_view> known_;
    std::optional<std::string> rejection_;
};

/// A team's name. One that the game no longer has is known only by its id, and is written as # and that number.
[[nodiscard]] std::string name_of_team(TeamId team, const World& world);

/// The line without a byte-order mark or the space round it, so a blank one is empty.
[[nodiscard]] std::string_view trimmed(std::string_view line);

/// On one line. Bytes that are not UTF-8, as an old file's names can be, become U+FFFD.
[[nodiscard]] std::string to_line(const Json& value);

}  // namespace trowel::script
