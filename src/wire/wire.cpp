#include "wire/wire.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace trowel::wire {

void Writer::grow(std::size_t count) {
    constexpr std::size_t least_capacity = 120;
    buffer_.resize(std::max({2 * buffer_.size(), size_ + count, least_capacity}));
}

Bytes Writer::take() {
    buffer_.resize(std::exchange(size_, 0));
    return std::exchange(buffer_, {});
}

void Writer::f64(double value) {
    const auto bits = std::bit_cast<std::uint64_t>(value);
    std::uint8_t* next = room_for(sizeof bits);
    for (unsigned index = 0; index < sizeof bits; ++index) {
        next[index] = static_cast<std::uint8_t>(bits >> (8 * index));
    }
    size_ += sizeof bits;
}

void Writer::bytes(ByteView value) {
    varint(value.size());
    std::ranges::copy(value, room_for(value.size()));
    size_ += value.size();
}

void Writer::text(std::string_view value) {
    varint(value.size());
    std::ranges::copy(value, room_for(value.size()));
    size_ += value.size();
}

void Reader::require(bool condition) {
    if (!condition) {
        ok_ = false;
        rest_ = {};
    }
}

ByteView Reader::take(std::size_t length) {
    require(length <= rest_.size());
    const ByteView taken = rest_.first(ok_ ? length : 0);
    rest_ = rest_.subspan(taken.size());
    return taken;
}

std::uint64_t Reader::read_varint(std::uint64_t greatest) {
    std::uint64_t value = 0;
    for (std::size_t index = 0; index < std::min(rest_.size(), longest_varint); ++index) {
        const std::uint8_t byte = rest_[index];
        value |= std::uint64_t{byte & 0x7FU} << (7 * index);
        if (byte < more_follows) {
            rest_ = rest_.subspan(index + 1);
            require(value <= greatest);
            return ok_ ? value : 0;
        }
    }
    require(false);
    return 0;
}

std::size_t Reader::count(std::size_t greatest) {
    return varint<std::size_t>(std::min(greatest, rest_.size()));
}

std::uint64_t Reader::zigzag_delta(std::uint64_t from) {
    const auto folded = varint<std::uint64_t>();
    return from + ((folded >> 1U) ^ (0 - (folded & 1U)));
}

double Reader::f64() {
    std::uint64_t bits = 0;
    unsigned shift = 0;
    for (const std::uint8_t byte : take(sizeof bits)) {
        bits |= std::uint64_t{byte} << shift;
        shift += 8;
    }
    return std::bit_cast<double>(bits);
}

ByteView Reader::bytes(std::size_t longest) {
    return take(count(longest));
}

std::string Reader::text(std::size_t longest) {
    const ByteView letters = bytes(longest);
    return {letters.begin(), letters.end()};
}

}  // namespace trowel::wire
