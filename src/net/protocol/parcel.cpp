#include "wire/world_codec.hpp"

#include <trowel/net/detail/parcel.hpp>

namespace trowel {

template <>
struct wire::Fields<Parcel> {
    static auto of(auto& it) { return std::tie(it.build, it.warnings, it.is_place, it.elsewhere); }
};

Bytes encode_parcel(const Parcel& parcel) {
    return wire::encode_message(parcel);
}

std::optional<Parcel> decode_parcel(ByteView bytes) {
    return wire::decode_message<Parcel>(bytes);
}

}  // namespace trowel
