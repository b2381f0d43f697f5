#pragma once

#include "roblox/document.hpp"

#include <bit>

namespace trowel::roblox {

/// Reads the binary format's numbers and arrays, and throws rather than pass the end.
class Cursor {
public:
    using Bytes = std::string_view;

    /// `complaint` is the message if the bytes run out.
    Cursor(Bytes bytes, const char* complaint) : rest_(bytes), complaint_(complaint) {}

    [[nodiscard]] bool at_end() const { return rest_.empty(); }

    Bytes take(std::size_t length) {
        if (length > rest_.size()) {
            throw FileError(complaint_);
        }
        const Bytes taken = rest_.substr(0, length);
        rest_.remove_prefix(length);
        return taken;
    }

    std::uint8_t byte() { return static_cast<std::uint8_t>(take(1).front()); }

    std::uint32_t word() {
        const Bytes bytes = take(4);
        return join(bytes[3], bytes[2], bytes[1], bytes[0]);
    }

    float plain_float() { return std::bit_cast<float>(word()); }

    std::string_view text() { return take(word()); }

    /// An array is stored as four planes: every value's top byte, then every value's next, and so on.
    std::vector<std::uint32_t> words(std::size_t count) {
        const Bytes planes = take(4 * count);
        std::vector<std::uint32_t> values(count);
        for (std::size_t index = 0; index < count; ++index) {
            values[index] =
                join(planes[index], planes[count + index], planes[2 * count + index], planes[3 * count + index]);
        }
        return values;
    }

    /// Each has its sign in the lowest bit.
    std::vector<float> floats(std::size_t count) {
        std::vector<float> values;
        for (const std::uint32_t bits : words(count)) {
            values.push_back(std::bit_cast<float>(std::rotr(bits, 1)));
        }
        return values;
    }

    std::vector<glm::vec3> vectors(std::size_t count) {
        const std::vector<float> x = floats(count);
        const std::vector<float> y = floats(count);
        const std::vector<float> z = floats(count);
        std::vector<glm::vec3> values(count);
        for (std::size_t index = 0; index < count; ++index) {
            values[index] = {x[index], y[index], z[index]};
        }
        return values;
    }

    /// Each is a zigzag step from the one before.
    std::vector<std::uint32_t> referents(std::size_t count) {
        std::vector<std::uint32_t> values = words(count);
        std::uint32_t last = 0;
        for (std::uint32_t& value : values) {
            last += (value >> 1U) ^ (0 - (value & 1U));
            value = last;
        }
        return values;
    }

private:
    static std::uint32_t join(char top, char high, char low, char bottom) {
        const auto wide = [](char byte) { return std::uint32_t{static_cast<std::uint8_t>(byte)}; };
        return (wide(top) << 24U) | (wide(high) << 16U) | (wide(low) << 8U) | wide(bottom);
    }

    Bytes rest_;
    const char* complaint_;
};

}  // namespace trowel::roblox
