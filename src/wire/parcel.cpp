#include "wire/parcel.hpp"

#include "wire/world_codec.hpp"

namespace trowel::wire {

template <>
struct Fields<Parcel> {
    static auto of(auto& it) { return std::tie(it.build, it.warnings, it.is_place, it.elsewhere); }
};

Bytes encode_parcel(const Parcel& parcel) {
    return encode_message(parcel);
}

std::optional<Parcel> decode_parcel(ByteView bytes) {
    return decode_message<Parcel>(bytes);
}

}  // namespace trowel::wire
