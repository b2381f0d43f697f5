#pragma once

#include <trowel/geometry/math.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

// The values that messages and undo steps are made of. Whole numbers take seven bits a byte, low bits first.
namespace trowel::wire {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

inline constexpr std::uint8_t more_follows = 0x80;
inline constexpr std::size_t longest_varint = 10;

class Writer {
public:
    template <class Integer>
    void varint(Integer value) {
        append_varint(static_cast<std::uint64_t>(value));
    }

    /// Small steps either way take few bytes.
    void zigzag_delta(std::uint64_t from, std::uint64_t to) {
        const std::uint64_t difference = to - from;
        append_varint((difference << 1U) ^ (0 - (difference >> 63U)));
    }

    void f64(double value);
    void bytes(ByteView value);
    void text(std::string_view value);

    [[nodiscard]] ByteView bytes_so_far() const { return ByteView(buffer_).first(size_); }
    [[nodiscard]] Bytes take();

private:
    /// Where the next bytes go.
    [[nodiscard]] std::uint8_t* room_for(std::size_t count) {
        if (buffer_.size() - size_ < count) {
            grow(count);
        }
        return buffer_.data() + size_;
    }

    void grow(std::size_t count);

    void append_varint(std::uint64_t value) {
        std::uint8_t* next = room_for(longest_varint);
        std::size_t length = 0;
        for (; value >= more_follows; value >>= 7U) {
            next[length++] = static_cast<std::uint8_t>(value | more_follows);
        }
        next[length] = static_cast<std::uint8_t>(value);
        size_ += length + 1;
    }

    Bytes buffer_;
    std::size_t size_ = 0;
};

/// Reads untrusted bytes. After the first fault it gives zeros, so a caller checks once, at the end.
class Reader {
public:
    explicit Reader(ByteView bytes) : rest_(bytes) {}

    /// A value above `greatest` is a fault.
    template <class Integer>
    [[nodiscard]] Integer varint(std::uint64_t greatest = ~std::uint64_t{0} >> (64 - 8 * sizeof(Integer))) {
        return static_cast<Integer>(read_varint(greatest));
    }

    [[nodiscard]] bool flag() { return varint<bool>(1); }
    /// The length of a list whose entries take a byte or more each.
    [[nodiscard]] std::size_t count(std::size_t greatest = ~std::size_t{0});
    [[nodiscard]] std::uint64_t zigzag_delta(std::uint64_t from);
    [[nodiscard]] double f64();
    [[nodiscard]] ByteView bytes(std::size_t longest = ~std::size_t{0});
    [[nodiscard]] std::string text(std::size_t longest = ~std::size_t{0});

    void require(bool condition);
    [[nodiscard]] bool ok() const { return ok_; }
    [[nodiscard]] bool finished() const { return ok_ && rest_.empty(); }

private:
    std::uint64_t read_varint(std::uint64_t greatest);
    ByteView take(std::size_t length);

    ByteView rest_;
    bool ok_ = true;
};

}  // namespace trowel::wire
