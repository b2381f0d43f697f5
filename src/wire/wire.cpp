#include "wire/wire.hpp"

#include <bit>

namespace trowel::wire {
namespace {

constexpr std::uint8_t more_follows = 0x80;

}  // namespace

void Writer::append_varint(std::uint64_t value) {
    for (; value >= more_follows; value >>= 7U) {
        bytes_.push_back(static_cast<std::uint8_t>(value | more_follows));
    }
    bytes_.push_back(static_cast<std::uint8_t>(value));
}

void Writer::zigzag_delta(std::uint64_t from, std::uint64_t to) {
    const std::uint64_t difference = to - from;
    append_varint((difference << 1U) ^ (0 - (difference >> 63U)));
}

void Writer::f64(double value) {
    const auto bits = std::bit_cast<std::uint64_t>(value);
    for (unsigned shift = 0; shift < 64; shift += 8) {
        bytes_.push_back(static_cast<std::uint8_t>(bits >> shift));
    }
}

void Writer::bytes(ByteView value) {
    varint(value.size());
    bytes_.insert(bytes_.end(), value.begin(), value.end());
}

void Writer::text(std::string_view value) {
    varint(value.size());
    bytes_.insert(bytes_.end(), value.begin(), value.end());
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
    for (unsigned shift = 0; shift < 64 && !rest_.empty(); shift += 7) {
        const std::uint8_t byte = take(1).front();
        value |= std::uint64_t{byte & 0x7FU} << shift;
        if (byte < more_follows) {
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
