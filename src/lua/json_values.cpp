#include "lua/json_values.hpp"

namespace trowel::lua {

using script::Json;

void put_json(Encoder& encoder, const Json& value) {
    if (value.is_object()) {
        encoder.put(Tag::table).put_count(value.size());
        for (const auto& [name, field] : value.get_ref<const Json::object_t&>()) {
            put_json(encoder.put_text(name), field);
        }
    } else if (value.is_array()) {
        encoder.put(Tag::list).put_count(value.size());
        for (const Json& entry : value) {
            put_json(encoder, entry);
        }
    } else if (value.is_string()) {
        encoder.put(Tag::text).put_text(value.get_ref<const std::string&>());
    } else if (value.is_number_integer() && value.get<double>() < 0x1p63) {
        encoder.put(Tag::integer).put(value.get<std::int64_t>());
    } else if (value.is_number()) {
        encoder.put(Tag::number).put(value.get<double>());
    } else if (value.is_boolean()) {
        encoder.put(value.get<bool>() ? Tag::yes : Tag::no);
    } else {
        encoder.put(Tag::nil);
    }
}

Json take_json(Decoder& decoder) {
    Json value;
    switch (const auto tag = decoder.take<Tag>()) {
    case Tag::no:
    case Tag::yes:
        return tag == Tag::yes;
    case Tag::integer:
        return decoder.take<std::int64_t>();
    case Tag::number:
        value = decoder.take<double>();
        if (!std::isfinite(value.get<double>())) {
            throw script::BadValue("A number must be finite");
        }
        return value;
    case Tag::text:
        return decoder.take_text();
    case Tag::list:
        value = Json::array();
        for (std::uint32_t left = decoder.take_count(); left > 0; --left) {
            value.push_back(take_json(decoder));
        }
        return value;
    case Tag::table:
        value = Json::object();
        for (std::uint32_t left = decoder.take_count(); left > 0; --left) {
            const std::string_view name = decoder.take_text();
            value[name] = take_json(decoder);
        }
        return value;
    default:
        return value;
    }
}

}  // namespace trowel::lua
