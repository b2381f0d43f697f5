#pragma once

#include "net/wire.hpp"

#include <variant>

namespace trowel::wire {

/// The variant holding its `wanted` alternative, still blank.
template <class Variant, std::size_t index = 0>
Variant blank_alternative(std::size_t wanted) {
    if constexpr (index + 1 < std::variant_size_v<Variant>) {
        if (wanted != index) {
            return blank_alternative<Variant, index + 1>(wanted);
        }
    }
    return Variant(std::in_place_index<index>);
}

/// `Codec` has a static `write(writer, value)` for each alternative.
template <class Codec, class Variant>
void write_variant(Writer& writer, const Variant& variant) {
    writer.whole(variant.index());
    std::visit([&](const auto& value) { Codec::write(writer, value); }, variant);
}

/// `Codec` has a static `read(reader, value)` for each alternative.
template <class Codec, class Variant>
Variant read_variant(Reader& reader) {
    auto variant = blank_alternative<Variant>(reader.whole<std::size_t>(std::variant_size_v<Variant> - 1));
    std::visit([&](auto& value) { Codec::read(reader, value); }, variant);
    return variant;
}

template <class Codec, class Variant>
Bytes encode_message(const Variant& message) {
    Writer writer;
    write_variant<Codec>(writer, message);
    return writer.take();
}

template <class Codec, class Variant>
std::optional<Variant> decode_message(ByteView bytes) {
    Reader reader(bytes);
    std::optional<Variant> message = read_variant<Codec, Variant>(reader);
    if (!reader.finished()) {
        message.reset();
    }
    return message;
}

}  // namespace trowel::wire
