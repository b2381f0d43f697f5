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

class Writer {
public:
    template <class Integer>
    void varint(Integer value) {
        append_varint(static_cast<std::uint64_t>(value));
    }

    /// Small steps either way take few bytes.
    void zigzag_delta(std::uint64_t from, std::uint64_t to);
    void f64(double value);
    void bytes(ByteView value);
    void text(std::string_view value);

    [[nodiscard]] ByteView bytes_so_far() const { return bytes_; }
    [[nodiscard]] Bytes take() { return std::move(bytes_); }

private:
    void append_varint(std::uint64_t value);

    Bytes bytes_;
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
