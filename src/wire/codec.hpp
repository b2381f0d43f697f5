#pragma once

#include "wire/part_codec.hpp"
#include "world/record_descriptions.hpp"

#include <array>
#include <map>
#include <tuple>
#include <variant>

// Writes and reads any value that is made of numbers, texts, parts and standard containers. A struct takes part by
// having a description, or by specialising `Fields` with a function that ties its members, or `Codec` to do more.
namespace trowel::wire {

/// No list of the kind that `Codec` reads is longer: a command's objects, or a height field's corners.
inline constexpr std::size_t longest_list = 300'000;

template <class Struct>
struct Fields;

template <class Value>
struct Codec;

template <class... Values>
void write([[maybe_unused]] Writer& writer, const Values&... values) {
    (Codec<Values>::write(writer, values), ...);
}

template <class... Values>
void read([[maybe_unused]] Reader& reader, Values&... values) {
    (Codec<Values>::read(reader, values), ...);
}

template <class Value>
struct Codec {
    static void write(Writer& writer, const Value& value) {
        if constexpr (std::is_floating_point_v<Value>) {
            writer.f64(value);
        } else if constexpr (std::is_signed_v<Value>) {
            writer.zigzag_delta(0, static_cast<std::uint64_t>(value));
        } else if constexpr (std::is_scalar_v<Value>) {
            writer.varint(value);
        } else if constexpr (Described<Value>) {
            describe(value, [&](const auto& member, const Field& /*field*/) { wire::write(writer, member); });
        } else {
            std::apply([&](const auto&... fields) { wire::write(writer, fields...); }, Fields<Value>::of(value));
        }
    }

    static void read(Reader& reader, Value& value) {
        if constexpr (std::is_floating_point_v<Value>) {
            value = reader.f64();
        } else if constexpr (std::is_signed_v<Value>) {
            value = static_cast<Value>(reader.zigzag_delta(0));
        } else if constexpr (std::is_scalar_v<Value>) {
            value = reader.varint<Value>();
        } else if constexpr (Described<Value>) {
            describe(value, [&](auto& member, const Field& /*field*/) { wire::read(reader, member); });
        } else {
            std::apply([&](auto&... fields) { wire::read(reader, fields...); }, Fields<Value>::of(value));
        }
    }
};

template <class Number, glm::qualifier precision>
struct Fields<glm::vec<2, Number, precision>> {
    static auto of(auto& it) { return std::tie(it.x, it.y); }
};

template <class Number, glm::qualifier precision>
struct Fields<glm::vec<3, Number, precision>> {
    static auto of(auto& it) { return std::tie(it.x, it.y, it.z); }
};

template <class Value, std::size_t count>
struct Fields<std::array<Value, count>> {
    static auto& of(auto& it) { return it; }
};

template <>
struct Codec<std::string> {
    static void write(Writer& writer, const std::string& text) { writer.text(text); }
    static void read(Reader& reader, std::string& text) { text = reader.text(); }
};

template <>
struct Codec<ByteView> {
    static void write(Writer& writer, ByteView bytes) { writer.bytes(bytes); }
    static void read(Reader& reader, ByteView& bytes) { bytes = reader.bytes(); }
};

template <>
struct Codec<Part> {
    static void write(Writer& writer, const Part& part) { PartCodec().write(writer, part); }
    static void read(Reader& reader, Part& part) { part = PartCodec().read(reader); }
};

template <>
struct Codec<GroupPath> {
    static void write(Writer& writer, const GroupPath& path) { GroupPathCodec().write(writer, path); }
    static void read(Reader& reader, GroupPath& path) { path = GroupPathCodec().read(reader); }
};

/// World files hold attachments in this encoding, so it never changes.
template <>
struct Codec<Attachments> {
    static void write(Writer& writer, const Attachments& attachments);
    static void read(Reader& reader, Attachments& attachments);
};

template <class Value>
struct Codec<std::optional<Value>> {
    static void write(Writer& writer, const std::optional<Value>& value) {
        writer.varint(value.has_value());
        if (value) {
            wire::write(writer, *value);
        }
    }

    static void read(Reader& reader, std::optional<Value>& value) {
        value.reset();
        if (reader.flag()) {
            wire::read(reader, value.emplace(Value{}));
        }
    }
};

template <class Value>
struct Codec<std::vector<Value>> {
    static void write(Writer& writer, const std::vector<Value>& list) {
        writer.varint(list.size());
        for (const Value& value : list) {
            wire::write(writer, value);
        }
    }

    static void read(Reader& reader, std::vector<Value>& list) {
        list.clear();
        for (std::size_t left = reader.count(longest_list); left > 0 && reader.ok(); --left) {
            wire::read(reader, list.emplace_back());
        }
    }
};

template <class Key, class Value>
struct Codec<std::map<Key, Value>> {
    static void write(Writer& writer, const std::map<Key, Value>& map) {
        writer.varint(map.size());
        for (const auto& [key, value] : map) {
            wire::write(writer, key, value);
        }
    }

    static void read(Reader& reader, std::map<Key, Value>& map) {
        map.clear();
        for (std::size_t left = reader.count(longest_list); left > 0 && reader.ok(); --left) {
            Key key{};
            wire::read(reader, key);
            wire::read(reader, map[key]);
        }
    }
};

/// Reads an index, and gives the variant that alternative, with its default value.
template <class... Alternatives>
void read_alternative(Reader& reader, std::variant<Alternatives...>& variant) {
    constexpr std::array blanks{+[] { return std::variant<Alternatives...>(Alternatives{}); }...};
    variant = blanks[reader.varint<std::size_t>(blanks.size() - 1)]();
}

/// As its index, and then its value.
template <class... Alternatives>
struct Codec<std::variant<Alternatives...>> {
    using Variant = std::variant<Alternatives...>;

    static void write(Writer& writer, const Variant& variant) {
        writer.varint(variant.index());
        std::visit([&](const auto& value) { wire::write(writer, value); }, variant);
    }

    static void read(Reader& reader, Variant& variant) {
        read_alternative(reader, variant);
        std::visit([&](auto& value) { wire::read(reader, value); }, variant);
    }
};

template <class Message>
Bytes encode_message(const Message& message) {
    Writer writer;
    write(writer, message);
    return writer.take();
}

template <class Message>
std::optional<Message> decode_message(ByteView bytes) {
    Reader reader(bytes);
    Message message;
    read(reader, message);
    return reader.finished() ? std::optional(std::move(message)) : std::nullopt;
}

}  // namespace trowel::wire
