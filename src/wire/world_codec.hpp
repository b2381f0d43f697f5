#pragma once

#include "wire/piece_codec.hpp"
#include "wire/record_fields.hpp"

// Lists of records. One that a world could not hold is the reader's fault.
namespace trowel::wire {

template <class Kind>
using RunCodec = std::conditional_t<std::is_same_v<Kind, Part>, PartCodec, PieceCodec>;

template <>
struct Codec<Writes> {
    static void write(Writer& writer, const Writes& writes);
    static void read(Reader& reader, Writes& writes);
};

template <>
struct Codec<Build> {
    static void write(Writer& writer, const Build& build);
    static void read(Reader& reader, Build& build);
};

}  // namespace trowel::wire
