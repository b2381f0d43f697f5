#pragma once

#include <trowel/geometry/rotation.hpp>
#include <trowel/rules/properties.hpp>
#include <trowel/world/area.hpp>
#include <trowel/world/trait.hpp>

#include <nlohmann/json.hpp>

#include <stdexcept>

namespace trowel::json {

/// Keeps its fields in the order in which they were written.
using Value = nlohmann::ordered_json;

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

/// The fields of one line of a script, read strictly. Read them all, then `finish`, and only then act.
/// The types are those that `convert` takes.
class Fields {
public:
    explicit Fields(std::string_view line);

    /// A field that is null counts as left out.
    template <class Type>
    [[nodiscard]] std::optional<Type> optional(const char* name) {
        const Value* value = take(name);
        if (value == nullptr) {
            return std::nullopt;
        }
        Type read{};
        convert(name, *value, read);
        return std::optional<Type>(std::in_place, std::move(read));
    }

    template <class Type>
    [[nodiscard]] Type required(const char* name) {
        std::optional<Type> read = optional<Type>(name);
        if (!read) {
            throw Unreadable(std::string("the field \"") + name + "\" is missing");
        }
        return std::move(*read);
    }

    /// A name that `look_up` turns into a value, such as a shape.
    template <class Type>
    [[nodiscard]] Type named(const char* name, std::optional<Type> (*look_up)(std::string_view), Type fallback) {
        const auto text = optional<std::string>(name);
        const std::optional<Type> found = text ? look_up(*text) : fallback;
        if (!found) {
            reject(std::string("No such ") + name + ": " + text.value_or(""));
        }
        return found.value_or(fallback);
    }

    [[nodiscard]] bool has(const char* name) const { return object_.contains(name); }

    /// Notes a bad value. It waits for `finish`, since an unreadable field is the greater fault.
    void reject(std::string detail);
    void finish() const;

private:
    const Value* take(const char* name);

    static void convert(const char* name, const Value& value, bool& read);
    static void convert(const char* name, const Value& value, double& read);
    static void convert(const char* name, const Value& value, std::string& read);
    static void convert(const char* name, const Value& value, Vec3& read);
    /// A null leaves its axis alone.
    static void convert(const char* name, const Value& value, Triple& read);
    static void convert(const char* name, const Value& value, Quaternion& read);
    static void convert(const char* name, const Value& value, glm::dvec2& read);
    static void convert(const char* name, const Value& value, std::vector<std::string>& read);
    void convert(const char* name, const Value& value, std::int64_t& read);
    void convert(const char* name, const Value& value, int& read);
    void convert(const char* name, const Value& value, Cell& read);
    /// An empty list is no levels.
    void convert(const char* name, const Value& value, std::optional<Levels>& read);
    void convert(const char* name, const Value& value, TraitValue& read);
    void convert(const char* name, const Value& value, Traits& read);
    void convert(const char* name, const Value& value, ObjectId& read);
    void convert(const char* name, const Value& value, std::vector<ObjectId>& read);

    Value object_;
    std::vector<std::string> known_;
    std::optional<std::string> rejection_;
};

/// The line without a byte-order mark or the space round it, so a blank one is empty.
[[nodiscard]] std::string_view trimmed(std::string_view line);

/// On one line. Bytes that are not UTF-8, as an old file's names can be, become U+FFFD.
[[nodiscard]] std::string to_line(const Value& value);

}  // namespace trowel::json
