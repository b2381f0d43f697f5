#pragma once

#include "wire/record_fields.hpp"

// Lists of records. One that a world could not hold is the reader's fault.
namespace trowel::wire {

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
