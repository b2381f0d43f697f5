#include "wire/part_codec.hpp"

#include "wire/codec.hpp"
#include "world/group_paths.hpp"
#include "world/quantization.hpp"

#include <bit>

namespace trowel::wire {
namespace {

/// The fields that differ most often come first, so that the mask of those that do is mostly one byte.
enum FieldBit : std::uint8_t {
    position = 0,
    size = 3,
    color = 6,
    rotation = 7,
    shape = 11,
    material = 12,
    transparency = 13,
    reflectance = 14,
    switches = 15,
    placed_by = 16,
    group = 17,
    name = 18,    ///< Sent as text, after the numbers.
    put_at = 19,  ///< Sent whole, after that, by each part that has one.
    attachments = 20,
    group_path = 21,  ///< Sent last.
};

constexpr std::uint32_t number_bits = (1U << name) - 1;

template <class Fields>
Fields fields_of(const Part& part) {
    Fields fields{};
    for (unsigned axis = 0; axis < 3; ++axis) {
        const int index = static_cast<int>(axis);
        fields[position + axis] = static_cast<std::uint64_t>(std::llrint(part.solid.position[index] * grains_per_unit));
        fields[size + axis] = count_grains<std::uint32_t>(part.solid.size[index], size_grains);
    }
    for (unsigned component = 0; component < 4; ++component) {
        fields[rotation + component] = static_cast<std::uint64_t>(part.solid.rotation.components()[component]);
    }
    fields[color] = part.color.rgb();
    fields[shape] = static_cast<std::uint64_t>(part.solid.shape);
    fields[material] = static_cast<std::uint64_t>(part.material);
    fields[transparency] = count_grains<std::uint16_t>(part.transparency, share_grains);
    fields[reflectance] = count_grains<std::uint16_t>(part.reflectance, share_grains);
    fields[switches] = (part.anchored ? 1U : 0U) | (part.is_protected ? 2U : 0U) | (part.collides ? 4U : 0U);
    fields[placed_by] = static_cast<std::uint64_t>(part.placed_by);
    fields[group] = static_cast<std::uint64_t>(part.group);
    return fields;
}

/// False if no rotation has those components.
template <class Fields>
bool fill_from(const Fields& fields, Part& part) {
    const auto number = [&](unsigned field) { return static_cast<double>(static_cast<std::int64_t>(fields[field])); };
    const auto vector = [&](unsigned field) { return Vec3{number(field), number(field + 1), number(field + 2)}; };
    const auto component = [&](unsigned index) { return static_cast<std::int32_t>(fields[rotation + index]); };
    const Rotation::Components components{component(0), component(1), component(2), component(3)};
    const auto turned =
        components == part.solid.rotation.components() ? part.solid.rotation : Rotation::from_components(components);
    part.solid = {static_cast<Shape>(fields[shape]), vector(position) / grains_per_unit, vector(size) / size_grains,
                  turned.value_or(Rotation())};
    part.material = static_cast<Material>(fields[material]);
    part.color = Color::from_rgb(static_cast<std::uint32_t>(fields[color]));
    part.transparency = number(transparency) / share_grains;
    part.reflectance = number(reflectance) / share_grains;
    part.anchored = (fields[switches] & 1U) != 0;
    part.is_protected = (fields[switches] & 2U) != 0;
    part.collides = (fields[switches] & 4U) != 0;
    part.placed_by = static_cast<PlayerId>(fields[placed_by]);
    part.group = static_cast<GroupId>(fields[group]);
    return turned.has_value();
}

void write_spot(Writer& writer, const Spot& spot) {
    PartCodec().write(writer, {.solid = Solid().at(spot)});
}

bool has(std::uint32_t mask, std::size_t field) {
    return ((mask >> field) & 1U) != 0;
}

}  // namespace

void PartCodec::write(Writer& writer, const Part& part) {
    static_assert(std::tuple_size_v<Fields> == name);
    const auto fields = fields_of<Fields>(part);
    std::uint32_t differing = part.name != last_part_.name ? 1U << name : 0;
    for (std::size_t field = 0; field < fields.size(); ++field) {
        differing |= fields[field] != last_[field] ? 1U << field : 0;
    }
    differing |= part.put_at ? 1U << put_at : 0;
    differing |= part.attachments != last_part_.attachments ? 1U << attachments : 0;
    differing |= detailed_path_of(part) != last_part_.group_path ? 1U << group_path : 0;
    writer.varint(differing);
    for (std::uint32_t rest = differing & number_bits; rest != 0; rest &= rest - 1) {
        const auto field = static_cast<std::size_t>(std::countr_zero(rest));
        writer.zigzag_delta(last_[field], fields[field]);
    }
    if (has(differing, name)) {
        writer.text(part.name);
        last_part_.name = part.name;
    }
    if (part.put_at) {
        write_spot(writer, *part.put_at);
    }
    if (has(differing, attachments)) {
        wire::write(writer, part.attachments);
        last_part_.attachments = part.attachments;
    }
    if (has(differing, group_path)) {
        last_part_.group_path = detailed_path_of(part);
        group_paths_.write(writer, last_part_.group_path);
    }
    last_ = fields;
}

const Part& PartCodec::read(Reader& reader) {
    const auto differing = reader.varint<std::uint32_t>();
    read_fields(reader, differing);
    last_part_.put_at.reset();
    if (has(differing, put_at)) {
        PartCodec spot;
        spot.read_fields(reader, reader.varint<std::uint32_t>());
        last_part_.put_at = spot.last_part_.solid.spot();
    }
    if (has(differing, attachments)) {
        wire::read(reader, last_part_.attachments);
        reader.require(last_part_.attachments.is_sound());
    }
    if (has(differing, group_path)) {
        last_part_.group_path = group_paths_.read(reader);
    }
    return last_part_;
}

void PartCodec::read_fields(Reader& reader, std::uint32_t differing) {
    for (std::uint32_t rest = differing & number_bits; rest != 0; rest &= rest - 1) {
        std::uint64_t& field = last_[static_cast<std::size_t>(std::countr_zero(rest))];
        field = reader.zigzag_delta(field);
    }
    if (has(differing, name)) {
        last_part_.name = reader.text(max_name_bytes);
    }
    reader.require(fill_from(last_, last_part_) && !find_out_of_range(last_part_) &&
                   is_within_limits(last_part_.solid.position));
}

}  // namespace trowel::wire
